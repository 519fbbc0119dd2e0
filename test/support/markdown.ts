/** The texts of a page's fenced blocks in one language. */
export function codeBlocks(page: string, language: string) {
  const blocks = page.matchAll(/^( *)```(\w*)\n([^]*?)\n\1```$/gm);
  return [...blocks]
    .filter(([, , tag]) => tag === language)
    .map(([, margin, , text]) => text.replaceAll(new RegExp(`^${margin}`, "gm"), ""));
}

/** A command line's words, as a shell would split the simple ones that the docs have. */
export function wordsOf(line: string) {
  const words = line.replace(/\s+# .*/, "").matchAll(/"([^"]*)"|[^\s\\]+/g);
  return Array.from(words, ([word, quoted]) => quoted ?? word);
}
