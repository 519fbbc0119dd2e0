// The files and lines that a query points to: by a path, a link or a traceback.
import { fileNameOf } from "../../languages/paths.js";
import { groupBy } from "../../model/lists.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { symbolAround, symbolsIn } from "../../model/symbols.js";

export interface Place {
  file: FileRow;
  symbol?: SymbolRow;
  /** Only if the symbol is still there. A report often comes from another version of the code. */
  line?: number;
  /** 1 for a path, a link and a traceback's innermost file, and less for each file further out. */
  weight: number;
  isFrame: boolean;
}

/** A path, and perhaps a line as Python, C#, PHP, a link or most other languages write it. */
const PATH =
  /(?<![\p{L}\w./@+-])([\p{L}\w./@+-]{1,300}\.[a-z]{1,6})\b(?:(", line |:line | on line |#L|:|\()(\d+)|( in )(?=\w+\())?/gu;
const NAME_AFTER = /^(?:, in |:in [`'](?:[\w:]+[#.])?|: in |(?=\w+\())(\w+)/;
const NAME_BEFORE = /([\w$]+)(?:\([^()]*\) in| ?\(|@)\S*$/;
/** Go and Rust print a frame's function on the line above its file. */
const NAME_ABOVE = /(\w+)(?:\([^()\n]*\)|::h[\da-f]{16})?\n(?:\t| +at )$/;
/** Python prints the innermost call last, and other languages print it first. */
const INNERMOST_LAST = /most recent call last|", line \d|\.py:\d+: in |\.py in \w+\(/;
const MAX_NAMESAKES = 3;
const MAX_PLACES = 200;

export function placesIn(model: Model, given: string): Place[] {
  const text = given.replaceAll("\\", "/");
  const mentions = [...text.matchAll(PATH)];
  if (mentions.length === 0) return [];
  if (INNERMOST_LAST.test(text)) mentions.reverse();

  const byName = groupBy(model.files.all(), ({ path }) => fileNameOf(path));
  const depths = new Map<FileRow, number>();
  return mentions
    .slice(0, MAX_PLACES)
    .flatMap(({ 0: whole, 1: path = "", 2: mark, 3: number, 4: inName, index }) => {
      const files = closestFiles(path, byName.get(fileNameOf(path)) ?? []);
      const isFrame = inName !== undefined || (mark !== undefined && mark !== "#L");
      const before = text.slice(Math.max(text.lastIndexOf("\n", index) + 1, index - 200), index);
      const after = text.slice(index + whole.length, index + whole.length + 200);
      const above = /\.(go|rs)$/.test(path) ? text.slice(Math.max(0, index - 200), index) : "";
      const found = NAME_AFTER.exec(after) ?? NAME_BEFORE.exec(before) ?? NAME_ABOVE.exec(above);
      const name = isFrame ? found?.[1] : undefined;
      return files.map((file) => {
        if (isFrame && !depths.has(file)) depths.set(file, depths.size);
        const weight = 1 / files.length / Math.sqrt(1 + (isFrame ? (depths.get(file) ?? 0) : 0));
        return { file, ...symbolAt(model, file, Number(number ?? 0), name), weight, isFrame };
      });
    });
}

/** The files whose paths share the longest end with one that was written on another machine, or written short. */
function closestFiles(written: string, namesakes: readonly FileRow[]): FileRow[] {
  const parts = written
    .split("/")
    .filter((part) => part !== "" && part !== ".")
    .reverse();
  const fits = namesakes.map((file) => {
    const own = file.path.split("/").reverse();
    const differs = parts.findIndex((part, at) => at < own.length && part !== own[at]);
    const shared = differs < 0 ? Math.min(parts.length, own.length) : differs;
    // The name alone, in another folder, is some other project's file.
    return { file, fit: differs === 1 ? 0 : shared + Number(differs < 0 && parts.length === own.length) };
  });
  const best = fits.reduce((most, { fit }) => Math.max(most, fit), 1);
  const files = fits.filter(({ fit }) => fit === best).map(({ file }) => file);
  return files.length > MAX_NAMESAKES ? [] : files;
}

function symbolAt(
  model: Model,
  file: FileRow,
  line: number,
  name: string | undefined,
): Pick<Place, "symbol" | "line"> {
  if (line === 0 && name === undefined) return {};
  const symbols = symbolsIn(model, file.id);
  const distance = ({ startLine, endLine }: SymbolRow) => Math.max(startLine - line, line - endLine, 0);
  const [named] = symbols.filter((each) => each.name === name).sort((a, b) => distance(a) - distance(b));
  if (named) return { symbol: named, line: distance(named) === 0 ? line : undefined };
  const bodies = symbols.filter(({ isLocal, kind }) => !isLocal || kind === "function" || kind === "method");
  return line > 0 && line <= file.lines ? { symbol: symbolAround(bodies, line), line } : {};
}
