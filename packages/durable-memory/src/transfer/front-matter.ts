import { FieldReader } from "../note/fields.js";
import { findFrontMatter, readFrontMatter } from "../note/front-matter.js";

/** Another program's Markdown file, as its fields and the rest. Throws `Unreadable`. */
export function splitDocument(text: string): { read: FieldReader; body: string } {
  const lines = text.split("\n");
  const span = findFrontMatter(lines);
  const read = new FieldReader(span ? readFrontMatter(lines, span) : new Map());
  return { read, body: lines.slice((span?.end ?? -1) + 1).join("\n") };
}
