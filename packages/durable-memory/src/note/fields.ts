import { oneLine } from "@amk/core/output";
import { describeBadDate, readDate } from "./dates.js";
import { keyOf } from "./front-matter.js";
import { OUTCOMES, type Reuse } from "./model.js";

/** A field whose value cannot be used. The note loads without it. */
export interface Fault {
  field: string;
  message: string;
  /** Given when the field is not in the front matter. */
  line?: number;
}

/** Reads front matter field by field, and remembers what it could not use and what nobody asked for. */
export class FieldReader {
  readonly faults: Fault[] = [];
  readonly #values: ReadonlyMap<string, unknown>;
  readonly #unread: Set<string>;

  constructor(values: ReadonlyMap<string, unknown>) {
    this.#values = values;
    this.#unread = new Set(values.keys());
  }

  get unread(): Map<string, unknown> {
    return new Map([...this.#values].filter(([field]) => this.#unread.has(field)));
  }

  reject(field: string, why: string): undefined {
    this.faults.push({ field, message: `"${keyOf(field)}": ${why}.` });
    return undefined;
  }

  text(field: string): string | undefined {
    const value = this.#take(field);
    if (value === undefined) return undefined;
    return typeof value === "string" ? oneLine(value) : this.reject(field, "it must be text");
  }

  date(field: string): string | undefined {
    const text = this.text(field);
    return text === undefined ? undefined : (readDate(text) ?? this.reject(field, describeBadDate(text)));
  }

  choice<Option extends string>(
    field: string,
    options: readonly Option[],
    synonyms: Readonly<Record<string, Option>> = {},
  ): Option | undefined {
    const text = this.text(field);
    if (text === undefined) return undefined;
    const word = text.toLowerCase().replace(/[\s_]/g, "-");
    const found = Object.hasOwn(synonyms, word) ? synonyms[word] : options.find((option) => option === word);
    return found ?? this.reject(field, `${JSON.stringify(text)} is not one of ${options.join(", ")}`);
  }

  /** A list, or one value that stands for a list. */
  list(field: string, separator?: RegExp): string[] {
    const value = this.#take(field) ?? [];
    const items: unknown = typeof value === "string" ? (separator ? value.split(separator) : [value]) : value;
    if (!Array.isArray(items) || !items.every((item) => typeof item === "string" || item === null))
      return this.reject(field, "it must be a list of texts") ?? [];
    return [...new Set(items.map((item) => (item ?? "").trim()))].filter((item) => item !== "");
  }

  table(field: string): Record<string, string> {
    const entries = entriesOf(this.#take(field) ?? {});
    return entries
      ? Object.fromEntries(entries)
      : (this.reject(field, 'it must be "name: value" lines') ?? {});
  }

  reuses(field: string): Reuse[] {
    const value = this.#take(field) ?? [];
    const rows: unknown[] = Array.isArray(value) ? value : [value];
    return rows.flatMap((row) => {
      const { note, outcome: written, quote } = Object.fromEntries(entriesOf(row) ?? []);
      const outcome = OUTCOMES.find((each) => each === written?.toLowerCase());
      if (note && outcome && quote) return [{ note, outcome, quote }];
      return this.reject(field, `each needs a note, a quote and an outcome (${OUTCOMES.join(", ")})`) ?? [];
    });
  }

  #take(field: string): unknown {
    this.#unread.delete(field);
    const value = this.#values.get(field) ?? undefined;
    return typeof value === "string" && value.trim() === "" ? undefined : value;
  }
}

function entriesOf(value: unknown): [string, string][] | undefined {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return entries.every(([, item]) => typeof item === "string") ? entries : undefined;
}
