// Answers name a place in a notebook by its cell, counted from 1 among all cells, and its line within that cell.
import { readProjectText } from "@amk/core/text";
import { MAX_NOTEBOOK_BYTES, cellAt, cellHeadings } from "../languages/notebooks.js";

const LINE_KEYS = ["line", "startLine", "endLine"];
const PLACE_IN_TEXT = /(?:(?<![^\s:(])([^\s:(]+\.ipynb):|(?<=parse at )line )(\d+)/g;
/** These hold a user's own text. */
const QUOTING_KEYS = new Set(["text", "source", "signature", "citation"]);

function headingsOf(root: string, path: string): number[] {
  try {
    return cellHeadings(readProjectText(root, path, { maxBytes: MAX_NOTEBOOK_BYTES }));
  } catch {
    return [];
  }
}

/** Turns `study.ipynb:cell 3:2` into the line that the index has for it. */
export function scriptPlace(root: string, place: string): string {
  const [, path = "", cell, line] = /^(.+\.ipynb):cell (\d+):(\d+)$/i.exec(place.trim()) ?? [];
  const heading = cell === undefined ? undefined : headingsOf(root, path)[Number(cell) - 1];
  return heading === undefined ? place : `${path}:${heading + Number(line)}`;
}

/** Gives each place in a notebook its `cell`, in an answer of any shape. A place without a path has its parent's. */
export function nameCells(root: string, answer: unknown): void {
  const known = new Map<string, number[]>();
  const locate = (path: string, line: number) => {
    const headings = known.get(path) ?? headingsOf(root, path);
    known.set(path, headings);
    return cellAt(headings, line);
  };
  const inText = (text: string, ownPath: string) =>
    text.replace(PLACE_IN_TEXT, (all, path: string | undefined, line: string) => {
      const found = locate(path ?? ownPath, Number(line));
      return found ? `${path ? `${path}:` : ""}cell ${found.cell}:${Number(line) - found.heading}` : all;
    });

  function visit(value: object, outerPath: string): void {
    const path = "path" in value && typeof value.path === "string" ? value.path : outerPath;
    const isInNotebook = path.endsWith(".ipynb");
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
        (isInNotebook || inner.includes(".ipynb:")) &&
        !QUOTING_KEYS.has(key)
      )
        Reflect.set(value, key, inText(inner, path));
    }
    if (found) Reflect.set(value, "cell", found.cell);
  }
  if (typeof answer === "object" && answer !== null) visit(answer, "");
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
