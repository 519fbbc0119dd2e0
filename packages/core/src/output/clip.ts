/** Cuts `text` to at most `length` UTF-16 units, never inside a surrogate pair, and marks the cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  if (length < 1) return "";
  const kept = text.slice(0, length - 1);
  return `${kept.replace(/[\ud800-\udbff]$/, "")}…`;
}
