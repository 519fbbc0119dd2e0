// Some macros only wrap items. They are rewritten as `extern` blocks, which open no scope, so the items can be parsed.
import type { SyntaxNode } from "../../syntax/tree.js";

/** A macro, such as `cfg_io! { … }`, whose braces open with an item that the grammar can read. */
const WRAPS_ITEMS =
  /^( *)(?!\w*quote)(\w{5,}!)(?= \{\s*(?:(?:\/\/|#!?\[).*\n\s*){0,200}(?:pub(?:\([\w :]+\))? )?(?:(?:async |unsafe )?(?:fn|impl|trait)|use|mod|enum|type|macro_rules|struct(?! \w+:))\b)/gm;

const CFG_IF = /^(?:cfg_if::)?cfg_if! \{\r?\n(?:(?: .*)?\r?\n)*\}/gm;

const asExtern = (text: string) => "extern".padEnd(text.length);

export function preprocessItemMacros(source: string): string {
  return source
    .replace(WRAPS_ITEMS, (_, margin: string, macro: string) => margin + asExtern(macro))
    .replace(CFG_IF, (block) =>
      block
        .replace(/^\S+!|(?:else )?if #\[cfg\([^{}]*?\)\](?= \{)/g, (opening) =>
          opening.replace(/.+/g, (line, at) => (at === 0 ? asExtern(line) : " ".repeat(line.length))),
        )
        .replace(/^ {4}\} else \{/gm, "    }extern{"),
    );
}

/** Whether an item is in a branch of `cfg_if!`. */
export function isAlternative(item: SyntaxNode): boolean {
  const block = item.parent?.parent;
  return (
    block?.type === "foreign_mod_item" &&
    /^(if|\s*else)\b/.test(block.tree.source.slice(block.start, block.start + 6))
  );
}
