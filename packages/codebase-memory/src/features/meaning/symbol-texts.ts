import { redact } from "@amk/core/redact";
import type { Database } from "@amk/core/sqlite";
import { readProjectText } from "@amk/core/text";
import { vectorKey } from "@amk/core/vectors";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { fileDigest } from "../../indexer/parse/file-digest.js";
import { COMMENT_LINE } from "../../model/project-text.js";
import { fileOf } from "../../store/schema.js";

/** Raise it when a symbol's text is made differently. */
const TEXT_VERSION = 1;
/** A symbol's comment, signature and first statements say what it is for, and a model's time grows with the text. */
const MAX_COMMENT_LENGTH = 250;
const MAX_LENGTH = 450;
const MAX_LINES = 40;
const MAX_FILE_BYTES = 16_000_000;

interface Row {
  id: number;
  kind: SymbolKind;
  path: string;
  digest: string;
  name: string;
  qualifiedName: string;
  startLine: number;
  endLine: number;
  /** Changes with its code or its comment, and not when it merely moves. */
  identity: string;
}

/** The symbols that are searched by meaning, as the index had them at one moment. */
export class SymbolTexts {
  readonly rows: readonly Row[];
  readonly keys: readonly number[];
  readonly #root: string;
  readonly #byKey: Map<number, Row>;
  readonly #positions: Map<number, number>;
  #lastFile: { path: string; lines: string[] | undefined } | undefined;

  /** Locals, fields and generated code are many and say little, so only words find them. Tests are embedded last. */
  constructor(database: Database, root: string) {
    this.rows = database
      .query<Row>(
        `SELECT s.id, s.kind, f.path, f.digest, s.name, s.qualified_name AS qualifiedName, s.start_line AS startLine,
           s.end_line AS endLine, s.qualified_name || ' ' || s.fingerprint || s.documentation_terms AS identity
         FROM symbols s JOIN files f ON f.id = ${fileOf("s.id")}
         WHERE NOT s.is_local AND NOT f.is_generated AND s.kind <> 'property'
         ORDER BY f.is_test DESC, s.id`,
      )
      .all();
    this.keys = this.rows.map(({ identity }) => vectorKey(`${TEXT_VERSION} ${identity}`));
    this.#root = root;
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

  #linesOf({ path, digest }: Row): string[] | undefined {
    if (this.#lastFile?.path !== path) this.#lastFile = { path, lines: this.#read(path, digest) };
    return this.#lastFile.lines;
  }

  /** `undefined` if the file has changed since, when the lines would be another symbol's. */
  #read(path: string, digest: string): string[] | undefined {
    try {
      const text = readProjectText(this.#root, path, { maxBytes: MAX_FILE_BYTES });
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
