import type { Passage } from "./passages.js";

export interface TreeEntry {
  passage: Passage;
  name: string;
  /** The path of the entry above it, from the top of the drawing. */
  parent: string;
}

const BRANCH = /^([\s│|]*(?:[├└][─-]+|[|`+]--)\s*)(\S+)/;

/** The entries of the folder trees that a document draws in blocks of code. */
export function treeEntries(passages: readonly Passage[]): TreeEntry[] {
  const entries: TreeEntry[] = [];
  let above: { depth: number; name: string }[] = [];
  let block: Passage["block"];
  for (const passage of passages) {
    if (passage.block !== block) [block, above] = [passage.block, []];
    if (!block) continue;
    const [, branch, name] = BRANCH.exec(passage.text) ?? /^(\s*)([^\s│|]\S*)/.exec(passage.text) ?? [];
    if (branch === undefined || name === undefined) continue;
    above = above.filter(({ depth }) => depth < branch.length);
    if (branch.trim() !== "")
      entries.push({ passage, name, parent: above.map((each) => each.name).join("/") });
    above.push({ depth: branch.length, name: name.replace(/^\.?\/|\/$/g, "") });
  }
  return entries;
}
