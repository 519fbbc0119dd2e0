// For sources whose entries are free text, with no title or id, and which nobody checked for secrets.
import { digest } from "@amk/core/anchors";
import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { readMarkdown } from "@amk/core/text";
import { idFromTitle } from "../note/ids.js";
import type { Kind } from "../note/model.js";
import type { Draft } from "../note/write.js";

const MAX_TITLE_LENGTH = 100;

/** The same `identity` gives the same id, so that a second import adds nothing. It defaults to the words. */
export function looseDraft(
  text: string,
  given: { title?: string; kind?: Kind; identity?: string } = {},
): Draft {
  const clean = redact(text.trim());
  const [sentence = ""] = clean.split(/\n|(?<=[.!?])\s/, 1);
  const title = clip(oneLine(redact(given.title ?? "") || sentence.replace(/^#+ /, "")), MAX_TITLE_LENGTH);
  return {
    id: idFromTitle(title, digest(given.identity ?? oneLine(clean), 6)),
    kind: given.kind ?? kindOf(clean),
    title,
    body: clean,
  };
}

function kindOf(text: string): Kind {
  return /^\W*(always|never|do not|don['’]t|prefer|avoid|use)\b/i.test(text) ? "convention" : "decision";
}

/** The outermost items of a text's lists, and its other paragraphs, each with its line and its heading. */
export function statementsIn(text: string): { text: string; line: number; heading: string }[] {
  // Pasted text may have a no-break space after a bullet, which Markdown does not take for a list.
  const lines = text.replaceAll("\u00a0", " ").split("\n");
  const statements: ReturnType<typeof statementsIn> = [];
  let heading = "";
  for (const block of readMarkdown(lines)) {
    const own = lines.slice(block.start, block.end).join("\n").trim();
    const last = statements.at(-1);
    if (block.kind === "heading") heading = block.lines.join(" ").trim();
    else if (block.kind === "comment" || block.kind === "rule") continue;
    // Code and tables belong to the words above them.
    else if (block.kind !== "item" && block.kind !== "paragraph" && last?.heading === heading)
      last.text += `${block.kind === "row" && !block.isHeader ? "\n" : "\n\n"}${own}`;
    else statements.push({ text: own.replace(/^([-*+]|\d+[.)])\s+/, ""), line: block.start + 1, heading });
  }
  return statements.filter((each) => /[\p{L}\p{N}]/u.test(each.text));
}
