import { createHash } from "node:crypto";
import type { Link } from "../../languages/description.js";
import type { Code } from "../../languages/sketch/code.js";
import type { SymbolRow } from "../../model/model.js";
import type { Place } from "../../tracer/table.js";
import { StoredSources } from "./stored-sources.js";

type Kind = "file" | "unit" | "declaring" | "link" | "locate" | "function";
type Question = [kind: Kind, first: string, second: string];

interface Remembered<Result> {
  questions: Question[];
  /** The digest of the answers, and of the trace's other inputs. */
  digest: string;
  result: Result;
}

/**
 * Keeps a trace's result with all that it asked about the project. While the answers stay the same, so does the
 * result, and an edit to a file that it never read costs no new trace.
 */
export class RememberedSources extends StoredSources {
  readonly #asked = new Map<string, Question>();

  /** `inputs` is whatever else the result depends on. */
  async remembering<Result>(inputs: string, trace: () => Result): Promise<Result> {
    const { cache } = this.tracing;
    const start = JSON.stringify([inputs, [...this.entries]]);
    const known = cache.trace<Remembered<Result>>(this.family);
    if (known && known.digest === this.#digestOf(start, known.questions)) return known.result;

    const result = await this.untilRead(() => {
      this.#asked.clear();
      this.forgetCallers();
      return trace();
    });
    const questions = [...this.#asked.values()];
    if (!this.wantsMore)
      cache.keepTrace(this.family, { questions, digest: this.#digestOf(start, questions), result });
    return result;
  }

  override sketch(path: string): Code | undefined {
    this.#ask("file", path);
    return super.sketch(path);
  }

  override filesOf(unit: string): readonly string[] {
    this.#ask("unit", unit);
    return super.filesOf(unit);
  }

  override filesDeclaring(unit: string, name: string): readonly string[] {
    this.#ask("declaring", unit, name);
    return super.filesDeclaring(unit, name);
  }

  override link(specifier: string, importer: string): Link {
    this.#ask("link", specifier, importer);
    return super.link(specifier, importer);
  }

  override locate(name: string, from: string): SymbolRow | undefined {
    this.#ask("locate", name, from);
    return super.locate(name, from);
  }

  override functionAt(place: Place): { name: string; callers: string[] } {
    this.#ask("function", place.path, String(place.line));
    return super.functionAt(place);
  }

  #ask(kind: Kind, first: string, second = ""): void {
    this.#asked.set(`${kind}\n${first}\n${second}`, [kind, first, second]);
  }

  #digestOf(start: string, questions: readonly Question[]): string {
    const answers = questions.map((question) => this.#answer(question));
    return createHash("sha256").update(start).update(JSON.stringify(answers)).digest("hex");
  }

  #answer([kind, first, second]: Question): unknown {
    switch (kind) {
      case "file":
        return [this.digestOf(first), this.unitOf(first), this.isTest(first)];
      case "unit":
        return super.filesOf(first);
      case "declaring":
        return super.filesDeclaring(first, second);
      case "link":
        return super.link(first, second);
      case "locate": {
        const symbol = super.locate(first, second);
        return [symbol?.path, symbol?.qualifiedName];
      }
      case "function":
        return super.functionAt({ path: first, line: Number(second) });
    }
  }
}
