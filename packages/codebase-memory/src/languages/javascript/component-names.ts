/** The words of a name in any style, each with a capital. */
export function wordsOf(name: string): string[] {
  return name
    .split(/[-_./\s]+|(?<=\p{Ll})(?=\p{Lu})/u)
    .filter((word) => word !== "")
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1));
}

/** The name that Nuxt gives a file in a folder of components: `shop/PriceTag.vue` is `ShopPriceTag`. */
export function globalComponentName(inner: string, prefix = "", namesFolders = true): string {
  const parts = inner
    .replace(/(\.(client|server|global|island))*\.\w+$/, "")
    .replace(/\/index$/i, "")
    .split("/")
    .filter((part) => !part.startsWith("("));
  const own = wordsOf(parts.pop() ?? "");
  const before = wordsOf([prefix, ...(namesFolders ? parts : [])].join("/"));
  // The folders' last words are not repeated when the file's name starts with them.
  const repeated = before.findIndex((_, from) =>
    before.slice(from).every((word, at) => word.toLowerCase() === own[at]?.toLowerCase()),
  );
  return [...(repeated < 0 ? before : before.slice(0, repeated)), ...own].join("");
}
