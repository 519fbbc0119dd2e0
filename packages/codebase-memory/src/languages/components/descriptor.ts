import type { LanguageDescriptor } from "../descriptor.js";
import { globalComponentName } from "../javascript/component-names.js";

const sketch = () => import("../javascript/sketch.js");

/** The names that Nuxt would give a component. */
function globalNames(path: string): string[] {
  const name = globalComponentName(/(?:^|\/)components\/(.+\.vue)$/.exec(path)?.[1] ?? "");
  return name === "" ? [] : [name, `Lazy${name}`];
}

/** A binding or a block that no other kind of template has, in a file that is not a whole page. */
const ANGULAR_SYNTAX =
  /^(?![^]*<(?:html|body)[\s>])[^]*?(?:\s(?:\[\(?[a-z][\w.-]*\)?\]|\([a-z][\w.]*\)|\*ng[A-Z]\w+)=["']|@(?:if|for|switch) \(.*\) \{|<(?:router-outlet|ng-content|ng-container)\b)/;

/** The languages that hold a script among markup. */
export const components: LanguageDescriptor[] = [
  {
    name: "Vue",
    grammar: "typescript",
    extensions: ["vue"],
    syntax: async () => (await import("./vue.js")).vueSyntax,
    sketch,
    conventions: {
      globalNames,
      componentHandle: /\$(refs|parent|root|children)\b|\b(vm|value|\w*[rR]ef)[!?]?\./,
    },
  },
  {
    name: "Svelte",
    grammar: "typescript",
    extensions: ["svelte"],
    syntax: async () => (await import("./svelte.js")).svelteSyntax,
    sketch,
    conventions: { componentHandle: /\b(component|\w*[rR]ef)[!?]?\./ },
  },
  {
    name: "Astro",
    grammar: "tsx",
    extensions: ["astro"],
    syntax: async () => (await import("./astro.js")).astroSyntax,
    sketch,
  },
  {
    name: "Angular template",
    grammar: "angular",
    hasOwnParser: true,
    extensions: ["component.html"],
    claims: {
      extensions: ["html"],
      matches: (opening, path) => path.endsWith(".component.html") || ANGULAR_SYNTAX.test(opening),
    },
    syntax: async () => (await import("./angular.js")).angularSyntax,
  },
];
