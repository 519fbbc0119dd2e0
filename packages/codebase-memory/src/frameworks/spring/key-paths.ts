/** A line of a properties file or of plain YAML. */
export interface Entry {
  /** Its own key, after those that it is nested in. */
  keys: string[];
  value: string;
  line: number;
}

const ENTRY =
  /^([ \t]*(?:- +)?)(?:"([^"]*)"|'([^']*)'|([\w$/][^\s:=]*(?::[^\s:=]+(?=:\s*$))?))[ \t]*[:=][ \t]*(.*)/;

/** Reads block mappings with values on one line. Later documents belong to profiles, and are left out. */
export function entriesIn(text: string): Entry[] {
  const entries: Entry[] = [];
  let open: { depth: number; key: string }[] = [];
  for (const [at, line] of text.split(/\r?\n/).entries()) {
    if (/^#?---/.test(line) && entries.length > 0) break;
    const [whole, margin = "", double, single, bare, rest = ""] = ENTRY.exec(line) ?? [];
    if (whole === undefined) continue;
    open = [
      ...open.filter(({ depth }) => depth < margin.length),
      { depth: margin.length, key: double ?? single ?? bare ?? "" },
    ];
    const value = rest
      .replace(/(^|\s)#.*/, "")
      .trim()
      .replace(/^(["'])(.*)\1$/, "$2");
    entries.push({ keys: open.map(({ key }) => key), value, line: at + 1 });
    // Only YAML nests, and the indentation of a properties file means nothing.
    if (/^[^:]*=/.test(whole)) open.pop();
  }
  return entries;
}

/** The same entries for JSON, all on its first line. The items of a list have the list's keys. */
export function entriesOfJson(value: unknown, keys: string[] = []): Entry[] {
  if (typeof value !== "object" || value === null) return [{ keys, value: String(value), line: 1 }];
  if (keys.length > MAX_DEPTH) return [];
  const isList = Array.isArray(value);
  const inner = Object.entries(value).flatMap(([key, each]) =>
    isList && Array.isArray(each) ? [] : entriesOfJson(each, isList ? keys : [...keys, key]),
  );
  return [{ keys, value: "", line: 1 }, ...inner];
}

const MAX_DEPTH = 4;
