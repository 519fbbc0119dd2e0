import { dialectOf, isTestFile } from "@amk/core/source";
import { readSearchable } from "../../indexer/searchable-text.js";
import { LANGUAGES } from "../../languages/catalog.js";
import { memoize } from "../memoize.js";
import type { FileRow } from "../model.js";

/** A comment or a string. */
export interface Literal {
  start: number;
  end: number;
  isComment: boolean;
}

/** For the text, its lines and literals, and the rows that are read along with it. */
const BYTES_PER_CHARACTER = 3;

/** A listed file, which is read once for each model. The index holds no text. */
export const textFile = memoize((model, path: string) => {
  const text = readSearchable(model.root, path);
  model.weight += BYTES_PER_CHARACTER * (text?.length ?? 0);
  return new TextFile(path, text ?? "", text === undefined, model.files.at(path));
});

export class TextFile {
  /** The file in the index, if it was parsed. */
  readonly source: FileRow | undefined;
  readonly #lineStarts = [0];
  readonly #literals: Literal[] = [];
  #tokens: Iterator<RegExpExecArray, undefined> | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    /** It is too large, or could not be opened. */
    readonly isUnread: boolean,
    private readonly row: FileRow | undefined,
  ) {
    this.source = row?.digest ? row : undefined;
  }

  get isTest(): boolean {
    return this.row ? this.row.isTest === 1 : isTestFile(this.path);
  }

  /** From 1. Lines are counted only as far as they are asked for. */
  lineAt(offset: number): number {
    const starts = this.#lineStarts;
    this.#countLines(offset, 0);
    return lastAtOrBefore(starts.length, (position) => starts[position] ?? 0, offset) + 1;
  }

  startOfLine(line: number): number {
    this.#countLines(-1, line);
    return this.#lineStarts[line - 1] ?? Infinity;
  }

  lineText(line: number): string {
    return this.text.slice(this.startOfLine(line), this.startOfLine(line + 1) - 1);
  }

  /** The line that has this offset, or the part of a very long one that is near it. */
  lineNear(offset: number): string {
    const line = this.lineAt(offset);
    return this.text.slice(...near(offset, this.startOfLine(line), this.startOfLine(line + 1) - 1));
  }

  /** The comment or string around an offset, by a rough reading that needs no parser. */
  literalAt(offset: number): Literal | undefined {
    const literals = this.#literals;
    this.#tokens ??= this.#tokenize();
    while ((literals.at(-1)?.end ?? 0) <= offset) {
      const { value: token } = this.#tokens.next();
      if (!token) break;
      const isComment = token.groups?.comment !== undefined;
      literals.push({ start: token.index, end: token.index + token[0].length, isComment });
    }
    const found = literals[lastAtOrBefore(literals.length, (at) => literals[at]?.start ?? 0, offset)];
    return found && offset < found.end ? found : undefined;
  }

  /** Finds the starts of lines until one lies past `offset`, and there are at least `count`. */
  #countLines(offset: number, count: number): void {
    const { text } = this;
    const starts = this.#lineStarts;
    let start = starts[starts.length - 1] ?? 0;
    while (start <= offset || starts.length < count) {
      start = text.indexOf("\n", start) + 1 || Infinity;
      starts.push(start);
    }
  }

  #tokenize(): Iterator<RegExpExecArray, undefined> {
    // A script may have no extension of its own, and a notebook is read as a script.
    const own = LANGUAGES.find(({ name }) => name === this.row?.language);
    const usual = LANGUAGES.find(({ grammar }) => grammar === own?.grammar)?.extensions[0];
    const dialect = dialectOf(this.path) ?? dialectOf(`.${usual}`);
    return dialect ? this.text.matchAll(dialect.token) : [].values();
  }
}

const REACH = 2_000;

/** A line or a string can have megabytes and thousands of matches, so only the part around a match is read. */
export function near(offset: number, start: number, end: number): [number, number] {
  return [Math.max(start, offset - REACH), Math.min(end, offset + REACH)];
}

/** The last position in a sorted list whose value is at most `limit`, or -1. */
function lastAtOrBefore(length: number, valueAt: (position: number) => number, limit: number): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
