import type { Context } from "../context.js";
import { sectionsOf } from "../note/markdown.js";
import type { Searchable } from "./rank.js";

/** One section of a Markdown file that is not a note. */
export interface Document {
  path: string;
  title: string;
}

const MAX_LENGTH = 1_000_000;

/** The repository's other Markdown, each section on its own. */
export async function documentsOf({ checkout }: Context): Promise<Searchable<Document>[]> {
  const markdown = (await checkout.allFiles()).filter((path) => /\.(md|mdx|markdown)$/i.test(path));
  return [...markdown, "AGENTS.md"].flatMap((path) => {
    const sections = sectionsOf(proseOf(checkout.textOf(path)?.slice(0, MAX_LENGTH) ?? ""));
    const item = { path, title: sections.find(({ level }) => level === 1)?.heading ?? path };
    return sections
      .filter(({ lines }) => lines.some((line) => line.trim() !== ""))
      .map((section) => ({
        item,
        title: "",
        labels: [path, ...section.parents].join(" "),
        sections: [section],
      }));
  });
}

/** Blanks front matter and amk's own blocks, so that the other lines keep their numbers. */
function proseOf(text: string): string {
  const blank = (part: string) => part.replace(/.+/g, "");
  return text
    .replace(/^---\n[^]*?\n---\n/, blank)
    .replace(/<!-- amk:(\S+):begin -->[^]*?<!-- amk:\1:end -->/g, blank);
}
