// A spec's open questions and unverified assumptions.
import { flatten, proseOf, type Block } from "../markdown/blocks.js";
import { sectionsFor, type Document } from "./document.js";
import { answers, asks, confirms, saysNothing } from "./phrases.js";

export function openQuestions(document: Document): Block[] {
  const listed = sectionsFor(document, "questions").flatMap(({ blocks, roles }) =>
    entriesOf(blocks).filter((entry) => {
      const isQuestion = asks(proseOf(entry)) || (!roles.includes("assumptions") && isListed(entry));
      return isQuestion && !isSettled(entry, answers);
    }),
  );
  const marked = flatten(document.sections.flatMap(({ blocks }) => blocks)).filter(
    (block) => !block.isStruck && /\[NEEDS CLARIFICATION/i.test(proseOf(block)),
  );
  return [...new Set([...listed, ...marked])];
}

export function unverifiedAssumptions(document: Document): Block[] {
  return sectionsFor(document, "assumptions").flatMap(({ blocks, roles }) => {
    const entries = entriesOf(blocks);
    // Beside a list, a paragraph only introduces it.
    return (entries.some(isListed) ? entries.filter(isListed) : entries)
      .filter((entry) => !(roles.includes("questions") && asks(proseOf(entry))))
      .filter((entry) => !isSettled(entry, confirms));
  });
}

const isListed = ({ kind, box }: Block) => kind !== "paragraph" || box !== undefined;

/** What a section lists, through any headings and labels that only group it. */
function entriesOf(blocks: readonly Block[]): Block[] {
  const entries = blocks.flatMap((block): Block[] => {
    if (block.kind === "code" || block.kind === "quote") return [];
    const isGroup =
      block.kind === "heading" || /[:：]$/.test(block.text) || block.children.some(({ box }) => box);
    if (isGroup && !block.box && !asks(proseOf(block))) return entriesOf(block.children);
    return saysNothing(block.text) ? [] : [block];
  });
  // One word alone is "none", in whatever language.
  const [only] = entries;
  const isNone = entries.length === 1 && only && !only.box && /^[\p{L}\p{M}]{1,12}\.?$/u.test(only.text);
  return isNone && !/\p{Script=Han}{4}/u.test(only.text) ? [] : entries;
}

/** A box has the last word. Without one, the entry or something under it must say so. */
function isSettled(entry: Block, settles: (prose: string) => boolean): boolean {
  if (entry.isStruck && !asks(proseOf(entry).replace(/~~.*?~~/g, ""))) return true;
  if (entry.box) return entry.box === "ticked";
  // Each with what is under it, since "Answer:" may head a list.
  return flatten([entry]).some(
    (block) => settles(proseOf(block)) || settles(flatten([block]).map(proseOf).join(" ")),
  );
}
