import type { LanguageDescriptor } from "../descriptor.js";
import { globalComponentName } from "../javascript/component-names.js";

const sketch = () => import("../javascript/sketch.js");

/** The names that Nuxt would give a component. */
function globalNames(path: string): string[] {
  const name = globalComponentName(/(?:^|\/)components\/(.+\.vue)$/.exec(path)?.[1] ?? "");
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
