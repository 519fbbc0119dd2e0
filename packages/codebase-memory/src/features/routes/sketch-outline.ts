// A trace rests on a file's sketch, but not on the functions that it never ran, nor on which lines things stand.
import { createHash } from "node:crypto";
import type { Code } from "../../languages/sketch/code.js";

export interface SketchOutline {
  /** A digest of the sketch without its lines, and without the bodies of the functions that did not run. */
  shape: string;
  /** The functions that ran, counted in the order in which they are met. */
  ran: number[];
  /** The lines that were left out of the digest, in order. */
  lines: number[];
}

export function outlineOf(sketch: Code, hasRun: (body: unknown, ordinal: number) => boolean): SketchOutline {
  const [ran, lines]: [number[], number[]] = [[], []];
  let ordinal = 0;
  const text = JSON.stringify(sketch, function (this: { op?: string }, key, value: unknown) {
    if (typeof value === "number" && (key === "line" || key === "endLine")) return lines.push(value) && 0;
    if (key !== "body" || this.op !== "function") return value;
    if (!hasRun(value, ++ordinal)) return null;
    ran.push(ordinal);
    return value;
  });
  return { shape: createHash("sha1").update(text).digest("base64"), ran, lines };
}

/** Where each line has gone. `undefined` if more than the lines differ, or if some were joined or split. */
export function movedLines(before: SketchOutline, now: SketchOutline): Map<number, number> | undefined {
  if (before.shape !== now.shape) return undefined;
  // A file's first line also stands for the whole file, so it must stay where it is.
  const moves = new Map([[1, 1]]);
  for (const [at, line] of before.lines.entries()) {
    const moved = now.lines[at] ?? 0;
    if ((moves.get(line) ?? moved) !== moved) return undefined;
    moves.set(line, moved);
  }
  const inOrder = [...moves].sort(([a], [b]) => a - b).map(([, line]) => line);
  return inOrder.every((line, at) => line > (inOrder[at - 1] ?? 0)) ? moves : undefined;
}

/** Moves each place within some plain data. Returns false if one is on a line of which nothing is known. */
export function movePlaces(data: unknown, moves: ReadonlyMap<string, ReadonlyMap<number, number>>): boolean {
  if (typeof data !== "object" || data === null) return true;
  const lines = "path" in data && typeof data.path === "string" ? moves.get(data.path) : undefined;
  return Object.entries(data).every(([key, value]: [string, unknown]) => {
    if (!lines || typeof value !== "number" || (key !== "line" && key !== "endLine"))
      return movePlaces(value, moves);
    return lines.has(value) && Reflect.set(data, key, lines.get(value));
  });
}
