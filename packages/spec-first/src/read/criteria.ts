import { digest } from "@amk/core/anchors";
import { flatten, wholeText, withFollowers, type Block } from "../markdown/blocks.js";
import { blocksFor, sectionsFor, type Document } from "./document.js";
import type { Role } from "./headings.js";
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

/** What these list with a box or an id is not being promised. */
const OTHER_LISTS: readonly Role[] = ["criteria", "non-goals", "questions", "assumptions", "alternatives"];
/** Scripts without spaces between words, where one comes only from wrapping. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Thai}\uff00-\uffef]`;
const WRAPPING = new RegExp(`(?<=${UNSPACED}) | (?=${UNSPACED})`, "gu");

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
  collect(straysOf(document, found.criteria), found);
  return found;
}

/** Criteria that were added under another heading, such as "Edge cases". Their ids are new, and like the rest. */
function straysOf(document: Document | undefined, known: readonly WrittenCriterion[]): Block[] {
  const ids = known.map(({ id }) => id);
  const isStray = ({ kind, text, box }: Block, roles: readonly Role[]) => {
    const id = kind === "code" || (!box && roles.length > 0) ? undefined : leadingId(text)?.id;
    const isNew =
      id && ids.some(({ prefix }) => prefix === id.prefix) && ids.every(({ key }) => key !== id.key);
    if (isNew) ids.push(id);
    return isNew;
  };
  return (document?.sections ?? [])
    .filter(({ roles }) => !roles.some((role) => OTHER_LISTS.includes(role)))
    .flatMap(({ blocks, roles }) => blocks.filter((block) => isStray(block, roles)));
}

/** `~~AC1: old~~ AC1: new` and `1. ~~Three~~ Five tries` are corrected. Any other struck item is dropped. */
function unstruck(block: Block): Block | undefined {
  if (!block.isStruck) return block;
  const [, struck = "", text = ""] = /^~~(.*?)~~\s*(.*)/.exec(block.text) ?? [];
  const goesOn = block.number !== undefined && !leadingId(struck) && /^[\p{L}\p{N}`]/u.test(text);
  return goesOn || leadingId(text) ? { ...block, text } : undefined;
}

function collect(blocks: readonly Block[], found: Criteria): void {
  const remaining = blocks.flatMap((block) => unstruck(block) ?? []);
  for (const block of withFollowers(remaining, (each) => hasId(each) || each.box !== undefined)) {
    if (block.kind === "quote" || block.kind === "code") continue;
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
  const words = `${text} ${wholeText(details)}`.trim().normalize("NFC").replace(WRAPPING, "");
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
