const FENCE = /^(?<margin> *)```(?<language>\w*)(?: (?<path>\S+))?\n(?<body>.*?)^\k<margin>```$/gms;

/** A page's fenced blocks. One that is a file has its path after its language. */
export function fencesOf(page: string) {
  return Array.from(
    page.matchAll(FENCE),
    ({ 0: source, index, groups: { margin, language, path, body } }) => ({
      source,
      index,
      language,
      path,
      body: body.replaceAll(new RegExp(`^${margin}`, "gm"), ""),
    }),
  );
}

/** The texts of a page's fenced blocks in one language. */
export function codeBlocks(page: string, language: string) {
  return fencesOf(page)
    .filter((fence) => fence.language === language)
    .map(({ body }) => body.trimEnd());
}

/** Visits a page's blocks in order, and gives the page with each text that the visitor returns in place of its block's. */
export async function rewriteFences(page: string, visit) {
  let rewritten = "";
  let copied = 0;
  for (const fence of fencesOf(page)) {
    const body = (await visit(fence)) ?? fence.body;
    rewritten += page.slice(copied, fence.index) + fence.source.replace(fence.body, () => body);
    copied = fence.index + fence.source.length;
  }
  return rewritten + page.slice(copied);
}

/** The commands of a `console` block, each with its prompt and any further lines. */
export function promptsOf(transcript: string) {
  return transcript.match(/^\$ (?:.*\\\n)*.*/gm) ?? [];
}

/** A command line's words, as a shell would split the simple ones that the docs have. */
export function wordsOf(line: string) {
  const words = line.replace(/\s+# .*/, "").matchAll(/"([^"]*)"|[^\s\\]+/g);
  return Array.from(words, ([word, quoted]) => quoted ?? word);
}
