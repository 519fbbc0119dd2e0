import { blank } from "../../languages/blank.js";
import type { SyntaxTree } from "../../syntax/tree.js";

/** Joins the parts of a file, each blanked from its syntax error on. `brokenAt` is the line of the first error. */
export async function soundParts(
  parts: readonly string[],
  parse: (code: string) => Promise<SyntaxTree>,
): Promise<{ code: string; brokenAt: number | undefined }> {
  let [code, linesBefore] = ["", 0];
  let brokenAt: number | undefined;
  for (const part of parts) {
    const lines = part.split("\n");
    const broken = (await parse(part)).firstBrokenLine;
    if (broken === undefined) code += part;
    else {
      brokenAt ??= linesBefore + broken;
      const start = lines.map((line, at) => (at + 1 < broken ? line : blank(line))).join("\n");
      code += (await parse(start)).firstBrokenLine === undefined ? start : lines.map(blank).join("\n");
    }
    linesBefore += lines.length - 1;
  }
  return { code, brokenAt };
}
