import type { Syntax } from "./description.js";

const c = async () => (await import("./c/syntax.js")).cSyntax;
const javascript = async () => (await import("./javascript/syntax.js")).javascriptSyntax;

/** By grammar. A worker loads only those that it meets. */
export const SYNTAXES: Record<string, () => Promise<Syntax>> = {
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
  tsx: javascript,
  typescript: javascript,
};
