import { redact } from "@amk/core/redact";

/** The lines with secrets removed, each still at its position. A secret of several lines leaves empty ones. */
export function redactLines(lines: readonly string[]): string[] {
  const redacted = redact(lines.join("\n")).split("\n");
  const aligned: string[] = [];
  for (const [at, text] of redacted.entries()) {
    const isChanged = text !== lines[aligned.length];
    aligned.push(text);
    const missing = lines.length - aligned.length - (redacted.length - at - 1);
    if (!isChanged || missing <= 0) continue;
    const next = redacted[at + 1];
    const gap =
      next === undefined ? missing : lines.slice(aligned.length, aligned.length + missing + 1).indexOf(next);
    for (let count = 0; count < gap; count++) aligned.push("");
  }
  return aligned;
}
