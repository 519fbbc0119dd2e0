import type { Context } from "../context.js";
import type { Criterion, SpecFinding } from "../model.js";
import type { WrittenSpec } from "../read/spec.js";
import { describeCriterion, quoted, verifyCommand } from "../wording.js";

const RULES = {
  open: "unticked",
  ticked: "no-evidence",
  reopened: "reopened",
  unchecked: "unchecked",
} as const;

export function untestedCriteria({ design }: WrittenSpec, criteria: readonly Criterion[]): SpecFinding[] {
  return criteria
    .filter(({ tests, evidence }) => tests.length === 0 && !evidence)
    .map(({ id, path, line, text }) => ({
      path,
      line,
      rule: "untested",
      blocks: "ready",
      message: `No test covers ${id} ${quoted(text)}.`,
      fix: `Add "- ${id}: TEST" under "Tests" in ${design?.path ?? "the TRD"}.`,
    }));
}

export function unmetCriteria(
  { settings }: Context,
  slug: string,
  criteria: readonly Criterion[],
): SpecFinding[] {
  return criteria.flatMap((criterion) => {
    const { path, line, state } = criterion;
    if (state === "verified") return [];
    const blocks = state === "ticked" && !settings.requireEvidence ? undefined : "done";
    const fix = verifyCommand(slug, criterion);
    return { path, line, rule: RULES[state], blocks, message: describeCriterion(criterion), fix };
  });
}
