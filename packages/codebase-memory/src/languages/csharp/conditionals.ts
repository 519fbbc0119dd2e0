/**
 * Blanks the conditional directives, and every branch except the first. The grammar can read them only around whole
 * statements and members.
 */
export function withFirstBranches(source: string): string {
  /** For each open `#if`, whether its first branch is over. */
  const open: boolean[] = [];
  const lines = source.split("\n").map((line) => {
    const directive = /^\s*#\s*(if|elif|else|endif)\b/.exec(line)?.[1];
    if (directive === "if") open.push(false);
    else if (directive === "endif") open.pop();
    else if (directive) open.splice(-1, 1, true);
    return directive || open.includes(true) ? " ".repeat(line.length) : line;
  });
  return lines.join("\n");
}
