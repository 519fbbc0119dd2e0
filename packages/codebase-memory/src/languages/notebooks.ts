// A notebook is read as a script: each cell's source below a heading, without the outputs. The index counts lines in
// that script, and an answer gives them as a cell and a line within it.
import * as v from "valibot";

/** Outputs such as images make a notebook large, but are not read. */
export const MAX_NOTEBOOK_BYTES = 32_000_000;
/** Starts the script of a notebook in Python. That of another kernel starts with the kernel's language. */
export const CELL_HEADING = "# %%";

const language = v.fallback(v.optional(v.string()), undefined);
const notebookSchema = v.object({
  cells: v.array(
    v.object({ cell_type: v.string(), source: v.optional(v.union([v.string(), v.array(v.string())]), "") }),
  ),
  metadata: v.fallback(
    v.object({
      kernelspec: v.optional(v.object({ language })),
      language_info: v.optional(v.object({ name: language })),
    }),
    {},
  ),
});

/** Matches the start of a cell that a magic gives to another language, as `%%bash` does. */
const FOREIGN_CELL =
  /^\s*%%(?!(?:time|timeit|capture|prun|debug|memit|px|python3?|pypy)\b|(?:write)?file .*\.py\b)/;

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/** The lines of each cell, its heading first. `undefined` if the text is not a notebook's. */
function cellsOf(text: string): string[][] | undefined {
  let notebook;
  try {
    notebook = v.parse(notebookSchema, JSON.parse(text));
  } catch {
    return undefined;
  }
  const { kernelspec, language_info: info } = notebook.metadata;
  const kernel = (kernelspec?.language ?? info?.name ?? "python").replace(/^i?python.*|\W/gi, "");
  return notebook.cells.map(({ cell_type: type, source }) => {
    const code = [source].flat().join("");
    const lines = code.split(/\r\n?|\n/);
    const isCode = type === "code" && !FOREIGN_CELL.test(code);
    return [
      kernel ? `# ${kernel}` : CELL_HEADING,
      ...(isCode ? dedented(lines) : lines.map((line) => `# ${line}`)),
    ];
  });
}

/** IPython takes the indent of a cell's first line off all its lines. */
function dedented(lines: string[]): string[] {
  const indent = /^[ \t]+(?=[^\s#])/.exec(lines.find((line) => line.trim() !== "") ?? "")?.[0];
  return indent ? lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)) : lines;
}

/** The text whose lines the index counts. For any file but a notebook, that is its own. */
export function sourceText(path: string, text: string): string {
  const cells = isNotebook(path) ? cellsOf(text) : undefined;
  return cells ? `${cells.flat().join("\n") || CELL_HEADING}\n` : text;
}

/** The script's line on which each cell's heading stands. */
export function cellHeadings(text: string): number[] {
  let line = 1;
  return (cellsOf(text) ?? []).map(({ length }) => (line += length) - length);
}

/** The cell, from 1, that has a line of the script, and the line of its heading. */
export function cellAt(
  headings: readonly number[],
  line: number,
): { cell: number; heading: number } | undefined {
  const at = headings.findLastIndex((heading) => heading <= line);
  return at < 0 ? undefined : { cell: at + 1, heading: headings[at] ?? 0 };
}

/** The script's line for a line of a cell. `undefined` if the notebook has no such place. */
export function scriptLine(headings: readonly number[], cell: number, line: number): number | undefined {
  const [heading, next = Infinity] = [headings[cell - 1], headings[cell]];
  return heading !== undefined && line > 0 && heading + line < next ? heading + line : undefined;
}
