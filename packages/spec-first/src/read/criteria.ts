import { digest } from "@amk/core/anchors";
import { flatten, wholeText, withFollowers, type Block } from "../markdown/blocks.js";
import { blocksFor, sectionsFor, type Document } from "./document.js";
import { leadingId, numberedId, type Id } from "./ids.js";
import { saysNothing } from "./phrases.js";

/** A criterion as its file has it. */
export interface WrittenCriterion {
  id: Id;
  line: number;
  text: string;
  box: Block["box"];
  /** What is nested under it. */
  details: Block[];
  /** Whether its id is only its number in a list. */
  isNumbered: boolean;
  /** Of its words and its details', however they are wrapped. */
  wording: string;
}

export interface Criteria {
  criteria: WrittenCriterion[];
  /** Items that are meant as criteria, but have no id. */
  nameless: Block[];
}

const hasId = ({ kind, text }: Block) => kind !== "code" && leadingId(text) !== undefined;

export function readCriteria(document: Document | undefined): Criteria {
  const found: Criteria = { criteria: [], nameless: [] };
  if (sectionsFor(document, "criteria").length > 0) collect(blocksFor(document, "criteria"), found);
  else {
    // With no heading over them, only a box and an id together make a criterion.
    const loose = (document?.sections ?? []).filter(({ roles }) => roles.every((role) => role === "problem"));
    collect(
      loose.flatMap(({ blocks }) => blocks).filter((block) => block.box && hasId(block)),
      found,
    );
  }
  return found;
}

function collect(blocks: readonly Block[], found: Criteria): void {
  for (const block of withFollowers(blocks, (each) => hasId(each) || each.box !== undefined)) {
    if (block.isStruck || block.kind === "quote" || block.kind === "code") continue;
    const named = leadingId(block.text);
    const isGroup = block.kind === "heading" || flatten(block.children).some(hasId);

    if (named) add(block, named.id, named.rest, found);
    else if (isGroup) collect(block.children, found);
    else if (block.number !== undefined) add(block, numberedId(block.number), block.text, found);
    else if ((block.kind !== "paragraph" || block.box) && !saysNothing(block.text))
      found.nameless.push(block);
  }
}

function add(block: Block, id: Id, text: string, found: Criteria): void {
  const isCriterion = (child: Block) =>
    child.kind !== "code" && leadingId(child.text)?.id.prefix === id.prefix;
  const details = block.children.filter((child) => !isCriterion(child));
  const words = `${text}${wholeText(details)}`.normalize("NFC").replace(/\s/g, "");
  found.criteria.push({
    id,
    line: block.line,
    text: text || wholeText(details),
    box: block.box,
    details,
    isNumbered: !hasId(block),
    wording: digest(words),
  });
  collect(block.children.filter(isCriterion), found);
}
