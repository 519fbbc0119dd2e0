import type { LayoutRules } from "../../syntax/fingerprint.js";
import type { Syntax } from "../description.js";
import type { Outline } from "./description.js";
import { Outliner } from "./outliner.js";

/** Nothing is assumed of a language's punctuation, except that a list may end in a comma. */
const PUNCTUATION: LayoutRules = {
  "(": "keep",
  ")": "keep",
  ";": "keep",
  ",": (comma) => {
    let next = comma.next;
    while (next?.isComment) next = next.next;
    return next && !/^[)\]}]$/.test(next.type) ? "keep" : "skip";
  },
};

export function outlineSyntax(outline: Outline): Syntax {
  const layout = { ...PUNCTUATION, ...outline.layout };
  for (const type of outline.strings) layout[type] = ({ text, isComment }) => (isComment ? "skip" : { text });
  return {
    readers: {},
    layout,
    hidesText: true,
    parse: outline.parse,
    preprocess: outline.preprocess,
    repair: outline.repair,
    salvage: outline.salvage,
    isOtherLanguage: outline.isOtherLanguage,
    begin: (root, build) => new Outliner(outline, root.tree, build).read(),
  };
}
