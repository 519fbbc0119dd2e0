import { flatten, wholeText, withFollowers, type Block } from "../markdown/blocks.js";
import type { Criterion } from "../model.js";
import type { WrittenCriterion } from "./criteria.js";
import { blocksFor, sectionsFor, type Document } from "./document.js";
import { leadingId, mentionsIn, numberedId } from "./ids.js";
import { isPutOff, saysNothing } from "./phrases.js";

type PlannedTest = Criterion["tests"][number];

/** What the spec says will test each criterion, by the key of its id. */
export type TestPlan = Map<string, PlannedTest[]>;

const EVERY = /^(?:all|every|each|both)(?: (?:acceptance )?(?:criteri(?:a|on)|ACs?)\b|\s*:)\W*/i;
const TEST_WORD = /(?<![a-z])(?:py)?tests?(?:ed)?(?![a-z])|\.spec\b|_spec\b|\bverified by\b/i;
const OWN_TEST = /(?:^|[\s(])(?:tests?|tested by|verified by)\s*:\s*(.*)/i;

export function readTestPlan(
  criteria: readonly WrittenCriterion[],
  requirements: Document | undefined,
  design: Document | undefined,
): TestPlan {
  const plan: TestPlan = new Map(criteria.map(({ id }) => [id.key, []]));
  if (!requirements || criteria.length === 0) return plan;
  const add = (key: string, test: PlannedTest) => {
    if (!saysNothing(test.text) && !isPutOff(test.text)) plan.get(key)?.push(test);
  };

  for (const { id, line, text, details } of criteria) {
    for (const own of [{ line, text }, ...flatten(details)]) {
      const said = OWN_TEST.exec(own.text)?.[1];
      if (said !== undefined) add(id.key, { path: requirements.path, line: own.line, text: said });
    }
  }
  if (design) {
    for (const { keys, line, text } of entriesOf(testBlocks(design), criteria))
      for (const key of keys) add(key, { path: design.path, line, text });
  }
  return plan;
}

/** A short design has no section for its tests: any line of it that speaks of one counts. */
function testBlocks(design: Document): Block[] {
  if (sectionsFor(design, "tests").length > 0) return blocksFor(design, "tests");
  return design.sections
    .filter(({ roles }) => roles.every((role) => role === "approach"))
    .flatMap(({ blocks }) => blocks)
    .filter((block) => leadingId(block.text) !== undefined || TEST_WORD.test(wholeText([block])));
}

interface Entry {
  keys: string[];
  line: number;
  text: string;
}

/** `above` is the text of the item that holds these, which names the test when they only list its criteria. */
function entriesOf(blocks: readonly Block[], criteria: readonly WrittenCriterion[], above = ""): Entry[] {
  const prefixes = [...new Set(criteria.map(({ id }) => id.prefix))];
  const all = criteria.map(({ id }) => id.key);
  const names = ({ kind, text }: Block) => kind !== "code" && mentionsIn(text, prefixes).keys.length > 0;
  // A mention of a criterion that is gone must not pass for a test of the one that is left.
  const isOnlyOne = all.length === 1 && !flatten(blocks).some(names);

  return withFollowers(blocks, names).flatMap((block): Entry[] => {
    const { kind, line, text, number, children, isStruck } = block;
    if (isStruck || kind === "quote") return [];
    if (isOnlyOne) return [{ keys: all, line, text: wholeText([block]) }];
    if (kind === "code") return [];
    if (EVERY.test(text)) return [{ keys: all, line, text: wholeText([block]).replace(EVERY, "") }];

    const { keys, rest } = mentionsIn(text, prefixes);
    if (keys.length === 0 && number !== undefined && criteria.every(({ isNumbered }) => isNumbered))
      return [{ keys: [numberedId(number).key], line, text: wholeText([block]) }];
    const inner = entriesOf(
      children.filter((child) => flatten([child]).some(names)),
      criteria,
      rest,
    );
    const said = `${leadingId(text) ? rest : text} ${wholeText(children.filter((child) => !names(child)))}`;
    return [{ keys, line, text: said.trim() || above }, ...inner];
  });
}
