// Answers name a place in a notebook by its cell, counted from 1 among all cells, and its line within that cell.
import { readCellHeadings } from "../indexer/source-files.js";
import { cellAt, isNotebook, scriptLine } from "../languages/notebooks.js";
import { memoize } from "../model/memoize.js";
import type { Model } from "../model/model.js";

const LINE_KEYS = ["line", "startLine", "endLine"];
const PLACE_IN_TEXT = /(\.ipynb(?::| does not parse at line )|parse at line )(\d+)(?:-(\d+))?/gi;
/** Where a path may start. A path may have spaces and brackets of its own. */
const PATH_START = /(?<![^\s:(])\S/g;
const MAX_PATH = 300;
/** These hold a user's own text. */
const QUOTING_KEYS = new Set(["text", "source", "signature", "citation"]);

/** Turns `study.ipynb:cell 3:2` into the line that the index has for it. `spell` gives a path as the index has it. */
export function scriptPlace(root: string, place: string, spell: (path: string) => string): string {
  const [, path, cell, line] = /^(.+\.ipynb):cell (\d+):(\d+)$/i.exec(place.trim()) ?? [];
  if (path === undefined) return place;
  const inScript = scriptLine(readCellHeadings(root, spell(path)), Number(cell), Number(line));
  return inScript === undefined ? place : `${spell(path)}:${inScript}`;
}

/** Gives each place in a notebook its `cell`, in an answer of any shape. A place without a path has its parent's. */
export function nameCells(root: string, answer: unknown): void {
  const known = new Map<string, number[]>();
  const locate = (path: string, line: number) => {
    const headings = known.get(path) ?? readCellHeadings(root, path);
    known.set(path, headings);
    return cellAt(headings, line);
  };
  const notebookEnding = (text: string) =>
    [...text.matchAll(PATH_START)].map(({ index }) => text.slice(index)).find((path) => locate(path, 1));
  const inText = (text: string, ownPath: string) =>
    text.replace(PLACE_IN_TEXT, (all, lead: string, line: string, last: string | undefined, at: number) => {
      const upToPath = text.slice(Math.max(0, at - MAX_PATH), at + ".ipynb".length);
      const path = lead.startsWith(".") ? notebookEnding(upToPath) : ownPath;
      const found = path !== undefined && isNotebook(path) && locate(path, Number(line));
      if (!found) return all;
      const lines = [line, last].flatMap((each) => (each ? Number(each) - found.heading : []));
      return `${lead.replace(/line $/, "")}cell ${found.cell}:${lines.join("-")}`;
    });

  function visit(value: object, outerPath: string): void {
    if (Array.isArray(value) && typeof value[0] === "number") return;
    const path = "path" in value && typeof value.path === "string" ? value.path : outerPath;
    const isInNotebook = isNotebook(path);
    const isPlace = isInNotebook && !("cell" in value) && "line" in value;
    const found = isPlace && typeof value.line === "number" ? locate(path, value.line) : undefined;
    for (const key in value) {
      const inner: unknown = Reflect.get(value, key);
      const inCell = (line: unknown) => (typeof line === "number" && found ? line - found.heading : line);
      if (found && LINE_KEYS.includes(key)) Reflect.set(value, key, inCell(inner));
      else if (found && key === "lines" && Array.isArray(inner)) Reflect.set(value, key, inner.map(inCell));
      else if (typeof inner === "object" && inner !== null) visit(inner, path);
      else if (
        typeof inner === "string" &&
        (isInNotebook || /\.ipynb/i.test(inner)) &&
        !QUOTING_KEYS.has(key)
      )
        Reflect.set(value, key, inText(inner, path));
    }
    if (found) Reflect.set(value, "cell", found.cell);
  }
  if (typeof answer === "object" && answer !== null) visit(answer, "");
}

const hasNotebooks = memoize((model) => model.files.hasExtension("ipynb"));

/** `nameCells` for an answer whose places are all in a model's files. Most projects have no notebook to look for. */
export function withCells<Answer>(model: Model, answer: Answer): Answer {
  if (hasNotebooks(model)) nameCells(model.root, answer);
  return answer;
}

/** Makes the named methods of `target` name the cells in their answers, and returns `target`. */
export function namingCells<Target extends object>(
  root: string,
  names: readonly string[],
  target: Target,
): Target {
  for (const name of names) {
    const method: unknown = Reflect.get(target, name);
    if (typeof method !== "function") continue;
    Reflect.set(target, name, async (...args: unknown[]) => {
      const answer: unknown = await Reflect.apply(method, target, args);
      nameCells(root, answer);
      return answer;
    });
  }
  return target;
}
