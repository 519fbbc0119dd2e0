import type { LanguageDescriptor } from "../descriptor.js";

const sketch = () => import("../javascript/sketch.js");

/** Nuxt names a component after its folders: `components/shop/PriceTag.vue` is `ShopPriceTag`. */
function globalNames(path: string): string[] {
  const [, inner] =
    /(?:^|\/)components\/(.+?)(?:\/index)?(?:\.client|\.server|\.global)?\.vue$/.exec(path) ?? [];
  const parts = (inner?.split("/") ?? []).map((part) =>
    part.replace(/(?:^|[-_.])(\w)/g, (_, letter: string) => letter.toUpperCase()),
  );
  // A folder's name is not repeated when the next name starts with it.
  const name = parts.filter((part, at) => !parts[at + 1]?.startsWith(part)).join("");
  return name === "" ? [] : [name, `Lazy${name}`];
}

/** The languages that hold a script among markup. */
export const components: LanguageDescriptor[] = [
  {
    name: "Vue",
    grammar: "typescript",
    extensions: ["vue"],
    syntax: async () => (await import("./vue.js")).vueSyntax,
    sketch,
    conventions: { globalNames },
  },
  {
    name: "Svelte",
    grammar: "typescript",
    extensions: ["svelte"],
    syntax: async () => (await import("./svelte.js")).svelteSyntax,
    sketch,
  },
];
