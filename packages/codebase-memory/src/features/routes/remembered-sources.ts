import { createHash } from "node:crypto";
import type { Link, Project } from "../../languages/description.js";
import type { Code, FunctionCode } from "../../languages/sketch/code.js";
import { cached } from "../../model/lists.js";
import type { SymbolRow } from "../../model/model.js";
import type { Place } from "../../tracer/table.js";
import { movedLines, movePlaces, outlineOf, type SketchOutline } from "./sketch-outline.js";
import { StoredSources } from "./stored-sources.js";

type Kind = "file" | "unit" | "declaring" | "link" | "locate" | "text" | "paths";
type Question = [kind: Kind, first: string, second: string];

interface Remembered<Result> {
  /** The digest of the inputs that are known before the trace. */
  start: string;
  files: (SketchOutline & { path: string; digest: string | undefined })[];
  questions: Question[];
  /** The places for which it asked the function around them. */
  places: Place[];
  /** The digest of the answers. */
  answers: string;
  result: Result;
}

/**
 * Keeps a trace's result with all that it asked about the project. While the answers stay the same, so does the
 * result. An edit that only moves the code which it ran, or that changes other code, costs no new trace.
 */
export class RememberedSources extends StoredSources {
  readonly #asked = new Map<Kind, Map<string, Set<string>>>();
  readonly #places = new Map<string, Place>();
  readonly #ran = new Set<unknown>();
  #project: Project | undefined;

  /** `inputs` is whatever else the result depends on. The result must be plain data. */
  async remembering<Result>(name: string, inputs: string, trace: () => Promise<Result>): Promise<Result> {
    const key = `${name} of ${this.family}`;
    const start = digestOf([inputs, [...this.entries]]);
    const known = this.tracing.cache.trace<Remembered<Result>>(key);
    if (known?.start === start && (await this.#holds(key, known))) return known.result;

    const result = await trace();
    if (this.wantsMore) return result;
    const files = [...(this.#asked.get("file")?.keys() ?? [])].flatMap((path) => {
      const sketch = super.sketch(path);
      return sketch
        ? { path, digest: this.digestOf(path), ...outlineOf(sketch, (body) => this.#ran.has(body)) }
        : [];
    });
    const questions = [...this.#asked].flatMap(([kind, firsts]) =>
      [...firsts].flatMap(([first, seconds]) =>
        [...seconds].map((second): Question => [kind, first, second]),
      ),
    );
    const asked = { questions, places: [...this.#places.values()] };
    this.tracing.cache.keepTrace(key, { start, files, ...asked, answers: this.#answersTo(asked), result });
    return result;
  }

  /** If it holds, its places have been moved to where they are now. */
  async #holds(key: string, known: Remembered<unknown>): Promise<boolean> {
    const edited = known.files.filter(({ path, digest }) => this.digestOf(path) !== digest);
    for (const { path } of edited) super.sketch(path);
    await this.sketchWanted();
    const moves = new Map<string, Map<number, number>>();
    for (const file of edited) {
      const [sketch, ran] = [super.sketch(file.path), new Set(file.ran)];
      const outline = sketch && outlineOf(sketch, (_, ordinal) => ran.has(ordinal));
      const lines = outline && movedLines(file, outline);
      if (!lines) return false;
      moves.set(file.path, lines);
      Object.assign(file, outline, { digest: this.digestOf(file.path) });
    }
    if (edited.length > 0 && !movePlaces([known.places, known.result], moves)) return false;
    if (known.answers !== this.#answersTo(known)) return false;
    if (edited.length > 0) this.tracing.cache.keepTrace(key, known);
    return true;
  }

  override get project(): Project {
    const { project } = this.tracing;
    const ask = (kind: Kind, first: string) => this.#ask(kind, first);
    return (this.#project ??= {
      name: project.name,
      familyOf: (path) => project.familyOf(path),
      get paths() {
        ask("paths", "");
        return project.paths;
      },
      read(path) {
        ask("text", path);
        return project.read(path);
      },
    });
  }

  override noteRun({ body }: FunctionCode): void {
    this.#ran.add(body);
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

  override functionAt({ path, line }: Place): { name: string; callers: string[] } {
    this.#places.set(`${line} ${path}`, { path, line });
    return super.functionAt({ path, line });
  }

  #ask(kind: Kind, first: string, second = ""): void {
    const firsts = cached(this.#asked, kind, () => new Map<string, Set<string>>());
    cached(firsts, first, () => new Set<string>()).add(second);
  }

  #answersTo({ questions, places }: Pick<Remembered<unknown>, "questions" | "places">): string {
    const named = questions.flatMap(([kind, unit, name]) => (kind === "declaring" ? { name, unit } : []));
    this.tracing.model.symbols.preload({ named });
    return digestOf([
      questions.map((each) => this.#answer(each)),
      places.map((each) => super.functionAt(each)),
    ]);
  }

  #answer([kind, first, second]: Question): unknown {
    switch (kind) {
      case "file":
        return [this.unitOf(first), this.isTest(first)];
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
      case "text":
        return this.tracing.project.read(first);
      case "paths":
        return [...this.tracing.project.paths];
    }
  }
}

function digestOf(data: unknown): string {
  return createHash("sha256").update(JSON.stringify(data)).digest("hex");
}
