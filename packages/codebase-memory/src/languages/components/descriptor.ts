import type { LanguageDescriptor } from "../descriptor.js";

const sketch = () => import("../javascript/sketch.js");

/** The languages that hold a script among markup. */
export const components: LanguageDescriptor[] = [
  {
    name: "Vue",
    grammar: "typescript",
    extensions: ["vue"],
    syntax: async () => (await import("./vue.js")).vueSyntax,
    sketch,
  },
  {
    name: "Svelte",
    grammar: "typescript",
    extensions: ["svelte"],
    syntax: async () => (await import("./svelte.js")).svelteSyntax,
    sketch,
  },
];
