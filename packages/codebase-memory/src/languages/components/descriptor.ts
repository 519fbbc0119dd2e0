import type { LanguageDescriptor } from "../descriptor.js";

/** The languages that hold a script among markup. */
export const components: LanguageDescriptor[] = [
  {
    name: "Vue",
    grammar: "typescript",
    extensions: ["vue"],
    syntax: async () => (await import("./vue.js")).vueSyntax,
  },
  {
    name: "Svelte",
    grammar: "typescript",
    extensions: ["svelte"],
    syntax: async () => (await import("./svelte.js")).svelteSyntax,
  },
];
