import { componentSyntax } from "./component.js";
import type { Snippet } from "./template.js";

const TAG = /<([A-Z][\w.]*|\w+\.[\w.]+)/g;
const DIRECTIVE = /\s(?:use|transition|in|out|animate):([\w.$]+)/g;
/** `#each`, `:else`, `@render` and the like. A snippet's head declares names, and uses none. */
const KEYWORD = /^\s*(?:#snippet\b[^]*|[#:@/]\w+)/;

function snippets(markup: string): Snippet[] {
  const named = (pattern: RegExp, role: Snippet["role"]) =>
    Array.from(markup.matchAll(pattern), ({ 0: all, 1: text = "", index }): Snippet => {
      return { text, start: index + all.length - text.length, role };
    });
  const found = [...named(TAG, "render"), ...named(DIRECTIVE, "call")];

  let depth = 0;
  let start = 0;
  for (const { 0: brace, index } of markup.matchAll(/[{}]/g)) {
    if (brace === "{") {
      if (depth++ === 0) start = index + 1;
    } else if (depth > 0 && --depth === 0) {
      const text = markup.slice(start, index).replace(KEYWORD, (keyword) => " ".repeat(keyword.length));
      const isHandler = /\son:?[\w|]+="?\{$/.test(markup.slice(Math.max(0, start - 60), start));
      found.push({ text, start, role: isHandler ? "call" : undefined });
    }
  }
  return found;
}

export const svelteSyntax = componentSyntax({
  snippets,
  // `$cart` is the value of the store `cart`.
  meaning: (name, inScript) => inScript(name.replace(/^\$(?=\w)/, "")),
});
