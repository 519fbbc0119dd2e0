import type { Language } from "./catalog.js";
import type { Syntax } from "./description.js";
import { isOutlined } from "./outline/catalog.js";

const c = async () => (await import("./c/syntax.js")).cSyntax;
const javascript = async () => (await import("./javascript/syntax.js")).javascriptSyntax;

/** By grammar. A worker loads only those that it meets. */
const SYNTAXES: Record<string, () => Promise<Syntax>> = {
  c,
  cpp: c,
  c_sharp: async () => (await import("./csharp/syntax.js")).csharpSyntax,
  go: async () => (await import("./go/syntax.js")).goSyntax,
  java: async () => (await import("./java/syntax.js")).javaSyntax,
  javascript,
  kotlin: async () => (await import("./kotlin/syntax.js")).kotlinSyntax,
  php: async () => (await import("./php/syntax.js")).phpSyntax,
  python: async () => (await import("./python/syntax.js")).pythonSyntax,
  ruby: async () => (await import("./ruby/syntax.js")).rubySyntax,
  rust: async () => (await import("./rust/syntax.js")).rustSyntax,
  svelte: async () => (await import("./components/svelte.js")).svelteSyntax,
  tsx: javascript,
  typescript: javascript,
  vue: async () => (await import("./components/vue.js")).vueSyntax,
};

export async function syntaxOf({ family, grammar, syntax = grammar }: Language): Promise<Syntax | undefined> {
  return isOutlined(family)
    ? (await import("./outline/syntax.js")).outlineSyntax(family)
    : SYNTAXES[syntax]?.();
}
