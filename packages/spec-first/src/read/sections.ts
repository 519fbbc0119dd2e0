import type { Block } from "../markdown/blocks.js";
import { rolesOf, type Role } from "./headings.js";
import { leadingId } from "./ids.js";

export interface Section {
  /** Empty for what stands above the first heading but the title. */
  heading: string;
  line: number;
  level: number;
  roles: Role[];
  /** A heading among them holds what lies under it. */
  blocks: Block[];
}

/** A label such as "Approach:" or a line in bold does for a heading, below any real one. */
const LABEL_LEVEL = 7;
const LABEL = /^([^:：]{1,40})[:：]\s*(.*)$/;
const BOLD = /^(\*\*|__)[^*_\n]+\1:?$/;

/** Whether a line starts a criterion or a labelled section. */
export function opensEntry(line: string): boolean {
  return (
    leadingId(line) !== undefined || (rolesOf(LABEL.exec(line)?.[1] ?? line).length > 0 && /[:：]/.test(line))
  );
}

/** The title, and the sections below it. `expected` are the roles that this file may have, in their usual order. */
export function outlineOf(blocks: readonly Block[], expected: readonly Role[]) {
  const [first, ...others] = blocks.filter(({ kind }) => kind === "heading");
  const standsAbove = first?.level === 1 && others.every(({ level }) => level !== 1);
  const isTitle = first && (standsAbove || (first === blocks[0] && isUnknownTitle(first, others)));
  const title = isTitle ? first : undefined;
  const body = blocks.filter((block) => block !== title);
  return { title: title?.text, sections: sectionsOf(body, knownOrByPlace(body, expected)) };
}

function isUnknownTitle(first: Block, others: readonly Block[]): boolean {
  return rolesOf(first.text, first.mark).length === 0 && others.every(({ level }) => level !== first.level);
}

/** In a language that amk has no words for, headings are known by their places, if all of them are there. */
function knownOrByPlace(blocks: readonly Block[], expected: readonly Role[]): (heading: Block) => Role[] {
  const known = ({ text, mark }: Block) => rolesOf(text, mark);
  const headings = blocks.filter(({ kind }) => kind === "heading");
  const outer = headings.filter(({ level }) => level === headings[0]?.level);
  const isForeign = outer.filter((heading) => known(heading).length > 0).length < outer.length / 2;
  const fitsPlaces = outer.every((heading, at) => known(heading).every((role) => role === expected[at]));
  if (!isForeign || !fitsPlaces || outer.length !== expected.length) return known;
  return (heading) => (outer.includes(heading) ? expected.slice(outer.indexOf(heading)).slice(0, 1) : []);
}

function sectionsOf(blocks: readonly Block[], rolesIn: (heading: Block) => Role[]): Section[] {
  let section: Section = { heading: "", line: 1, level: LABEL_LEVEL, roles: [], blocks: [] };
  const sections = [section];
  let subheadings: Block[] = [];

  for (const block of blocks) {
    const takesLabels = section.roles.length === 0 || section.level === LABEL_LEVEL;
    const heading = block.kind === "heading" ? block : takesLabels ? asHeading(block) : undefined;
    if (!heading) {
      (subheadings.at(-1)?.children ?? section.blocks).push(block);
      continue;
    }

    const { text, line, level = LABEL_LEVEL, children } = heading;
    subheadings = subheadings.filter((above) => (above.level ?? 0) < level);
    const roles = rolesIn(heading);
    const isOwnSubject = subheadings.length === 0 && roles.some((role) => !section.roles.includes(role));
    const endsSection = level <= section.level && !(section.level === LABEL_LEVEL && leadingId(text));
    if (section.roles.length === 0 || endsSection || isOwnSubject) {
      sections.push((section = { heading: text, line, level, roles, blocks: [...children] }));
      subheadings = [];
    } else {
      const subheading = { ...heading, children: [] };
      (subheadings.at(-1)?.children ?? section.blocks).push(subheading);
      subheadings.push(subheading);
    }
  }
  return sections;
}

function asHeading(block: Block): Block | undefined {
  if ((block.kind !== "paragraph" && block.kind !== "item") || block.box || leadingId(block.text))
    return undefined;
  const [, label = "", rest = ""] = LABEL.exec(block.text) ?? [];
  if (rolesOf(label).length > 0) {
    const said: Block[] = rest === "" ? [] : [{ ...block, kind: "paragraph", text: rest, children: [] }];
    return { ...block, text: label, children: [...said, ...block.children] };
  }
  return block.kind === "paragraph" && BOLD.test(block.source) ? block : undefined;
}
