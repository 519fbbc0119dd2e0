const QUOTED_VALUE = /^\s*(?:-\s+|[^\s:][^:]*:\s+)?(?:"(?:\\.|[^"\\])*"|'[^']*')/;

/** A line of front matter, and the comment that ends it. In `PR #12` there is none. */
export function splitComment(line: string): [code: string, comment: string] {
  if (/^\s*#/.test(line)) return ["", line];
  const from = QUOTED_VALUE.exec(line)?.[0].length ?? 0;
  const gap = line.slice(from).search(/\s#(?:\s|$)/);
  const end = gap < 0 ? line.length : line.slice(0, from + gap).trimEnd().length;
  return [line.slice(0, end), line.slice(end)];
}

/** A field's `fresh` lines, with the comments of its `old` ones. One whose line is gone stands above the field. */
export function keepComments(old: readonly string[], fresh: readonly string[]): string[] {
  const rows = fresh.map((line) => ({ above: new Array<string>(), line }));
  const oldCodes = old.map((line) => plain(splitComment(line)[0])).filter(Boolean);
  const freshCodes = fresh.map(plain);
  const rowFor = (at: number) => {
    if (at === 0) return rows[0];
    const isReplaced = oldCodes.length === rows.length && !oldCodes.includes(freshCodes[at] ?? "");
    return rows[freshCodes.indexOf(oldCodes[at] ?? "")] ?? (isReplaced ? rows[at] : undefined);
  };

  const homeless: string[] = [];
  const waiting: string[] = [];
  let at = 0;
  for (const [code, comment] of old.map(splitComment)) {
    if (plain(code) === "") {
      if (comment) waiting.push(comment);
      continue;
    }
    const row = rowFor(at++);
    if (row) {
      row.above.push(...waiting.splice(0));
      row.line += comment;
    } else {
      homeless.push(...[...waiting.splice(0), comment].map((each) => each.trim()).filter(Boolean));
    }
  }
  return [...homeless, ...rows.flatMap(({ above, line }) => [...above, line]), ...waiting];
}

function plain(code: string): string {
  return code.replace(/["']/g, "").trim();
}
