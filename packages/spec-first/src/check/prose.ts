// What is wrong with a spec's words, whatever state the code is in.
import { wholeText } from "../markdown/blocks.js";
import type { SpecFinding } from "../model.js";
import { blocksFor, type Document } from "../read/document.js";
import { openQuestions, unverifiedAssumptions } from "../read/doubts.js";
import { givesReason, saysNothing } from "../read/phrases.js";
import type { WrittenSpec } from "../read/spec.js";
import { quoted } from "../wording.js";

export function unreadableFiles({ unreadable, documents }: WrittenSpec): SpecFinding[] {
  const damaged = documents.flatMap(({ path, damage }) =>
    damage
      ? { path, line: damage.line, message: `${damage.what}.`, fix: "Mend it: it hides what follows." }
      : [],
  );
  return [...unreadable, ...damaged].map((each) => ({
    line: 1,
    ...each,
    rule: "unreadable",
    blocks: "ready",
  }));
}

export function doubts(document: Document): SpecFinding[] {
  const { path } = document;
  const questions = openQuestions(document).map(({ line, text }): SpecFinding => ({
    path,
    line,
    rule: "open-question",
    blocks: "ready",
    message: `${quoted(text)} is open.`,
    fix: 'Get the answer, write it beside the question, and start the item with "[x]".',
  }));
  const assumptions = unverifiedAssumptions(document).map(({ line, text }): SpecFinding => ({
    path,
    line,
    rule: "unverified-assumption",
    blocks: "done",
    message: `${quoted(text)} is not verified.`,
    fix: 'Check it, say how, and start the item with "[x]".',
  }));
  return [...questions, ...assumptions];
}

export function bareAlternatives(design: Document): SpecFinding[] {
  return blocksFor(design, "alternatives")
    .filter(
      ({ kind, text, children }) =>
        kind !== "paragraph" &&
        kind !== "code" &&
        wholeText(children) === "" &&
        !saysNothing(text) &&
        !givesReason(text),
    )
    .map(({ line, text }) => ({
      path: design.path,
      line,
      rule: "no-reason",
      message: `${quoted(text)} has no reason.`,
      fix: "Say why it lost, after a colon.",
    }));
}

export function blankCriteria({ requirements, criteria }: WrittenSpec): SpecFinding[] {
  if (!requirements) return [];
  return criteria
    .filter(({ text }) => !/[\p{L}\p{N}]/u.test(text))
    .map(({ id, line }) => ({
      path: requirements.path,
      line,
      rule: "template-text",
      blocks: "ready",
      message: `${id.written} is unwritten.`,
      fix: "Say what must be true, or delete it.",
    }));
}

export function badIds({ requirements, criteria, nameless }: WrittenSpec): SpecFinding[] {
  if (!requirements) return [];
  const { path } = requirements;
  const missing = nameless.map(({ line, text }): SpecFinding => ({
    path,
    line,
    rule: "missing-id",
    blocks: "ready",
    message: `The criterion ${quoted(text)} has no id.`,
    fix: 'Start it with one, as in "- [ ] AC1: …".',
  }));

  const firstLines = new Map(criteria.toReversed().map(({ id, line }) => [id.key, line]));
  const repeated = criteria
    .filter(({ id, line }) => firstLines.get(id.key) !== line)
    .map(({ id, line }): SpecFinding => ({
      path,
      line,
      rule: "duplicate-id",
      blocks: "ready",
      message: `${id.written} is also the id on line ${firstLines.get(id.key)}.`,
      fix: "Give this one an id of its own.",
    }));
  return [...missing, ...repeated];
}
