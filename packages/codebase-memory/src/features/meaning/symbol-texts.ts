import { redact } from "@amk/core/redact";
import { readProjectSource } from "../../indexer/source-files.js";
import { vectorKey } from "@amk/core/vectors";
import { fileDigest } from "../../indexer/parse/file-digest.js";
import type { EmbeddedSymbol, Model } from "../../model/model.js";
import { COMMENT_LINE } from "../../model/project-text.js";

/** Raise it when a symbol's text is made differently. */
const TEXT_VERSION = 1;
/** A symbol's comment, signature and first statements say what it is for, and a model's time grows with the text. */
const MAX_COMMENT_LENGTH = 250;
const MAX_LENGTH = 450;
const MAX_LINES = 40;
const MAX_FILE_BYTES = 16_000_000;

/** The symbols that are searched by meaning, as the index had them at one moment. */
export class SymbolTexts {
  readonly rows: readonly EmbeddedSymbol[];
  readonly keys: readonly number[];
  readonly #root: string;
  readonly #byKey: Map<number, EmbeddedSymbol>;
  readonly #positions: Map<number, number>;
  #lastFile: { path: string; lines: string[] | undefined } | undefined;

  constructor(model: Model) {
    this.rows = model.symbols.toEmbed();
    this.keys = this.rows.map(({ identity }) => vectorKey(`${TEXT_VERSION} ${identity}`));
    this.#root = model.root;
    this.#byKey = new Map(this.rows.map((row, at) => [this.keys[at] ?? 0, row]));
    this.#positions = new Map(this.rows.map(({ id }, at) => [id, at]));
  }

  positionOf(id: number): number | undefined {
    return this.#positions.get(id);
  }

  /** The start of a symbol's source, after its owner's name and the comment above it. */
  textOf(key: number): string | undefined {
    const row = this.#byKey.get(key);
    const lines = row && this.#linesOf(row);
    if (!row || !lines) return undefined;

    const start = row.startLine - 1;
    const code = redact(lines.slice(start, Math.min(row.endLine, start + MAX_LINES)).join("\n"));
    const comment = redact(commentAbove(lines, start)).slice(0, MAX_COMMENT_LENGTH);
    const owner = row.qualifiedName === row.name ? "" : row.qualifiedName;
    return [owner, comment, code].join(" ").replace(/\s+/g, " ").trim().slice(0, MAX_LENGTH);
  }

  #linesOf({ path, digest }: EmbeddedSymbol): string[] | undefined {
    if (this.#lastFile?.path !== path) this.#lastFile = { path, lines: this.#read(path, digest) };
    return this.#lastFile.lines;
  }

  /** `undefined` if the file has changed since it was indexed, because its lines may then belong to other symbols. */
  #read(path: string, digest: string): string[] | undefined {
    try {
      const text = readProjectSource(this.#root, path, MAX_FILE_BYTES);
      return fileDigest(text, false) === digest ? text.split("\n") : undefined;
    } catch {
      return undefined;
    }
  }
}

function commentAbove(lines: readonly string[], start: number): string {
  let first = start;
  while (first > 0 && COMMENT_LINE.test(lines[first - 1] ?? "")) first--;
  return lines
    .slice(first, Math.min(start, first + MAX_LINES))
    .map((line) => line.replace(/^[\s/*#;%-]+|\*\/\s*$/g, ""))
    .join("\n");
}
