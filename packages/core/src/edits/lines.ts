/** The line ending that most of `text` uses. */
export function lineEndingOf(text: string): "\n" | "\r\n" {
  const windows = text.split("\r\n").length - 1;
  const all = text.split("\n").length - 1;
  return windows * 2 > all ? "\r\n" : "\n";
}

export function withLineEnding(text: string, ending: string): string {
  return text.replace(/\r?\n/g, ending);
}

/** Adds `paragraph`, which ends in a line break, after a blank line and with the line endings of `text`. */
export function appendParagraph(text: string, paragraph: string): string {
  const isEmpty = text === "" || text === "\ufeff";
  const gap = isEmpty ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return text + withLineEnding(gap + paragraph, lineEndingOf(text));
}

/** Cuts out whole lines, with the blank line above them unless it still parts two paragraphs. */
export function cutParagraph(text: string, start: number, end: number): string {
  const [above, below] = [text.slice(0, start), text.slice(end)];
  if (above === "") return below.replace(/^\r?\n/, "");
  const isGapNeeded = /^[^\r\n]/.test(below);
  return (isGapNeeded ? above : above.replace(/(?<=\n)\r?\n$/, "")) + below;
}
