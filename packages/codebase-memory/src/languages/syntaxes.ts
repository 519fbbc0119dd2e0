import type { Syntax } from "./description.js";

const javascript = async () => (await import("./javascript/syntax.js")).javascriptSyntax;

/** By grammar. A worker loads only those that it meets. */
export const SYNTAXES: Record<string, () => Promise<Syntax>> = {
  go: async () => (await import("./go/syntax.js")).goSyntax,
  javascript,
  python: async () => (await import("./python/syntax.js")).pythonSyntax,
  rust: async () => (await import("./rust/syntax.js")).rustSyntax,
  tsx: javascript,
  typescript: javascript,
};
