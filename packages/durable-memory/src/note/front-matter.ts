import { dump, FAILSAFE_SCHEMA, load, Type, YAMLException } from "js-yaml";
import { splitComment } from "./comments.js";

/** Why a file cannot be read as a note at all. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly line = 1,
  ) {
    super(message);
  }
}

/** Where the front matter's lines are, from 0: `start` is the first, and `end` the closing fence. */
export interface Span {
  start: number;
  end: number;
}

const ALIASES = new Map([
  ["type", "kind"],
  ["date", "created"],
  ["anchor", "anchors"],
  ["tag", "tags"],
  ["repo", "repos"],
  ["review", "reviewBy"],
]);

/** `Review-By` and `review_by` are both `reviewBy`. */
function fieldOf(key: string): string {
  const words = key
    .trim()
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .toLowerCase();
  const name = words.replace(/[-_ ]+(.)/g, (_, letter: string) => letter.toUpperCase());
  return ALIASES.get(name) ?? name;
}

export function keyOf(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The field that a line starts, if it starts one. */
export function fieldAt(line: string): string | undefined {
  const key = /^["']?(\w[\w -]*)["']?:(?:\s|$)/.exec(line)?.[1];
  return key === undefined ? undefined : fieldOf(key);
}

export function findFrontMatter(lines: readonly string[]): Span | undefined {
  const opening = lines.findIndex((line) => line.trim() !== "");
  if (lines[opening]?.trim() !== "---") return undefined;
  const end = lines.findIndex((line, at) => at > opening && /^(---|\.\.\.)\s*$/.test(line));
  if (end < 0) throw new Unreadable('Its front matter has no closing "---".', opening + 1);
  return { start: opening + 1, end };
}

const nothing = new Type("tag:yaml.org,2002:null", {
  kind: "scalar",
  resolve: (text: string | null) => /^(~|null|Null|NULL|)$/.test(text ?? ""),
  construct: () => null,
});

/** Every value is text, so that `1.10`, `no` and `2026-01-01` stay as they were written. */
const TEXT_SCHEMA = FAILSAFE_SCHEMA.extend({ implicit: [nothing] });

export function readFrontMatter(lines: readonly string[], { start, end }: Span): Map<string, unknown> {
  let parsed: unknown;
  try {
    parsed = load(quoteLooseValues(lines.slice(start, end)).join("\n"), { schema: TEXT_SCHEMA }) ?? {};
  } catch (error) {
    if (!(error instanceof YAMLException)) throw new Unreadable("Its front matter is not valid YAML.", start);
    const line = Math.min(start + error.mark.line + 1, end);
    throw new Unreadable(`Its front matter is not valid YAML: ${error.reason}.`, line);
  }
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed))
    throw new Unreadable('Its front matter is not a set of "name: value" lines.', start + 1);

  const fields = new Map<string, unknown>();
  for (const [key, value] of Object.entries(parsed)) {
    if (fields.has(fieldOf(key))) throw new Unreadable(`Its front matter gives "${key}" twice.`, start + 1);
    fields.set(fieldOf(key), value);
  }
  return fields;
}

const LIST_FIELDS = new Set(["anchors", "appliesTo", "evidence", "tags"]);

/** People write `owner: @team`, `title: a: b` and `evidence: PR #12`. YAML refuses two, and cuts the third short. */
function quoteLooseValues(lines: readonly string[]): string[] {
  let isInList = false;
  const codes = lines.map((line) => splitComment(line)[0]);
  return lines.map((line, at) => {
    const code = codes[at] ?? "";
    const field = fieldAt(code);
    if (field !== undefined) isInList = LIST_FIELDS.has(field) && /:\s*$/.test(code);
    const lead = (field !== undefined ? /^[^:]+:\s+/ : isInList ? /^\s*-\s+/ : undefined)?.exec(code)?.[0];
    if (lead === undefined) return line;

    const value = code.slice(lead.length).trim();
    const isLoose = !/^["'[{|>]/.test(value) && /^[@*`%!&]|(^|\s)#\w|:(\s|$)/.test(value);
    const isContinued = (codes[at + 1] ?? "").search(/\S/) > code.search(/\S/);
    return isLoose && !isContinued ? lead + JSON.stringify(value) : line;
  });
}

/** One field as lines of YAML; none when it is empty. */
export function writeField(field: string, value: unknown): string[] {
  const isEmpty = typeof value === "object" && value !== null && Object.keys(value).length === 0;
  if (value === undefined || value === "" || isEmpty) return [];
  const yaml = dump({ [keyOf(field)]: value }, { lineWidth: -1, quotingType: '"', noRefs: true });
  return yaml.replace(/\n$/, "").split("\n");
}
