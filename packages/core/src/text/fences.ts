/** For each line of Markdown, whether it belongs to a fenced block of code. The fences themselves count. */
export function fencedLines(lines: readonly string[]): boolean[] {
  let open: string | undefined;
  return lines.map((line) => {
    const fence = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    const wasOpen = open !== undefined;
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open) && line.trim() === fence) open = undefined;
    return wasOpen || open !== undefined;
  });
}
