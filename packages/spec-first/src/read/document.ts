import { parseBlocks, type Block } from "../markdown/blocks.js";
import type { FileKind } from "../store/files.js";
import { PRD_ROLES, TRD_ROLES, type Role } from "./headings.js";
import { opensEntry, outlineOf, type Section } from "./sections.js";

/** One of a spec's files, parsed. */
export interface Document {
  kind: FileKind;
  path: string;
  title: string | undefined;
  sections: Section[];
  /** What amk wrote under "Blast radius". It is no part of any section, since it is not the author's word. */
  radius: string | undefined;
  /** A line from which the file cannot be read as its author meant it. */
  damage?: { line: number; what: string };
}

export const RADIUS_BLOCK = "blast-radius";

const RADIUS = new RegExp(`^<!-- amk:${RADIUS_BLOCK}:begin -->$.*?^<!-- amk:${RADIUS_BLOCK}:end -->$`, "ms");
const CONFLICT = /^<{7} .*?^={7}$.*?^>{7} /ms;

const USUAL_ROLES: Record<FileKind, readonly Role[]> = {
  prd: PRD_ROLES,
  trd: TRD_ROLES,
  lite: ["problem", "criteria", "approach", "tests"],
  research: [],
  progress: [],
};

export function parseDocument(kind: FileKind, path: string, text: string): Document {
  const own = text.replace(RADIUS, (block) => block.replace(/[^\n]/g, ""));
  const { blocks, unclosedAt } = parseBlocks(own, opensEntry);
  const document = { kind, path, ...outlineOf(blocks, USUAL_ROLES[kind]), radius: RADIUS.exec(text)?.[0] };

  const conflictAt = text.search(CONFLICT);
  if (conflictAt >= 0) {
    const line = text.slice(0, conflictAt).split("\n").length;
    return { ...document, damage: { line, what: "A merge conflict starts here" } };
  }
  if (unclosedAt === undefined) return document;
  return {
    ...document,
    damage: { line: unclosedAt, what: "A code fence or a comment opens here and never closes" },
  };
}

export function sectionsFor(document: Document | undefined, role: Role): Section[] {
  return document?.sections.filter(({ roles }) => roles.includes(role)) ?? [];
}

export function blocksFor(document: Document | undefined, role: Role): Block[] {
  return sectionsFor(document, role).flatMap(({ blocks }) => blocks);
}

/** A short file needs no heading over its main point: what it opens with stands for that section. */
export function blocksOrOpening(document: Document | undefined, role: Role): Block[] {
  if (sectionsFor(document, role).length > 0) return blocksFor(document, role);
  const isAboutFile = ({ text }: Block) =>
    /^(status|authors?|owner|date|created|updated|ticket|prd)\s*:/i.test(text);
  return (document?.sections[0]?.blocks ?? []).filter(
    (block) => block.kind !== "quote" && !block.box && !isAboutFile(block) && !opensEntry(block.text),
  );
}
