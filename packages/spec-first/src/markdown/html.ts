// Specs talk about tags more often than they use them. So a tag is text, unless it plainly lays the page out.

const WRAPPER = String.raw`\/?(?:details|summary|div|p)(?:\s[^<>]*)?>`;
const BREAK = String.raw`<br\s*\/?>`;

/** For a block that starts with a wrapper, such as `<details>`. */
export function withoutWrappers(source: string): string {
  return source.replace(new RegExp(`<${WRAPPER}`, "gi"), (tag) => tag.replace(/[^\n]/g, "") || " ");
}

/** A table's cell has no other way to break a line. */
export const withoutBreaks = (cell: string): string => outsideCode(cell, new RegExp(BREAK, "gi"), () => " ");

/** Drops a break that follows no space, and the emphasis of a label or of a text's first words. */
export function withoutLayout(source: string): string {
  const unbroken = outsideCode(source, new RegExp(`(?<! )${BREAK}`, "gi"), () => " ");
  return outsideCode(unbroken, /<(b|i|em|strong)>([^<]*)<\/\1>/gi, ({ 0: whole, 2: words = "", index }) =>
    index === 0 || words.endsWith(":") || unbroken[index + whole.length] === ":" ? words : whole,
  );
}

function outsideCode(source: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): string {
  const spans = [...source.matchAll(/`[^`]*`/g)];
  let [result, copied] = ["", 0];
  for (const match of source.matchAll(pattern)) {
    if (spans.some(({ 0: span, index }) => index < match.index && match.index < index + span.length))
      continue;
    result += source.slice(copied, match.index) + replace(match);
    copied = match.index + match[0].length;
  }
  return result + source.slice(copied);
}
