const MAX_MENTIONS = 24;

// Bounded, and anchored at the start of a word, to stay linear.
const PATH_LIKE = /(?<![^\s"'`(<[*,;=:@])(?:[A-Za-z]:)?[^\s"'`<>*,;=:#?|]{1,300}/g;
const NAME = /(?<![\w$./\\-])[A-Za-z_$][\w$]{0,80}(?:(?:\.|::)[A-Za-z_$][\w$]{0,80}){0,3}(?![\w$/\\-])/g;

/** Whatever in `text` may be the path of a file. The caller finds out which are. */
export function mentionedPaths(text: string): string[] {
  const quoted = Array.from(text.matchAll(/[`"]([^`"\n]{1,300}\.\w{1,10})[`"]/g), ([, path = ""]) => path);
  const bare = (text.match(PATH_LIKE) ?? [])
    .filter((word) => /[./\\]\w|file\b/.test(word) && !word.startsWith("//"))
    .map((word) => word.replace(/^[([@]+|(?<![.!)\]])[.!)\]]+$/g, "").replace(/^.*\]\(/, ""))
    .filter((word) => /\.[A-Za-z]\w{0,9}$|[/\\]|^[A-Z]\w*file$/.test(word));
  const paths = [...quoted, ...bare].map((path) => path.replaceAll("\\", "/"));
  return [...new Set(paths)].slice(0, MAX_MENTIONS);
}

/** Names that are written as code: `inBackticks`, called(), camelCase, snake_case or Class.method. */
export function mentionedSymbols(text: string): string[] {
  const names = new Set<string>();
  for (const { 0: name, index } of text.matchAll(NAME)) {
    const isMarked = text[index - 1] === "`" || text[index + name.length] === "(";
    const looksLikeCode = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]|^[A-Z]\w+(?:\.|::)\w/.test(name);
    if (name.length > 2 && (isMarked || looksLikeCode)) names.add(name.replaceAll("::", "."));
    if (names.size === MAX_MENTIONS) break;
  }
  return [...names];
}
