import { describeAnchor } from "@amk/core/anchors";
import { clip } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Context } from "../context.js";
import type { Criterion, Evidence } from "../model.js";
import type { WrittenCriterion } from "../read/criteria.js";
import type { WrittenSpec } from "../read/spec.js";
import { describeCommand } from "../wording.js";
import { checkoutMark, readRecords, type EvidenceRecord } from "./records.js";
import { compareAnchors } from "./stamps.js";

const MAX_CAUSES = 2;

/** Computes the state of each criterion on every call, so "reopened" is never stored in a file. */
export async function judgeCriteria(context: Context, spec: WrittenSpec): Promise<Criterion[]> {
  const readings = readRecords(context.root, spec);
  const passes = [...readings.values()].flatMap(({ record }) => record?.passed ?? []);
  const stamped = passes.flatMap(({ anchors, tests }) => [...anchors, ...tests]);
  const statesOf = await compareAnchors(context, stamped);
  const here = checkoutMark(context.root);

  return spec.criteria.map((written): Criterion => {
    const { record, fault } = readings.get(written) ?? {};
    const criterion = {
      id: written.id.written,
      path: spec.requirements?.path ?? spec.folder.path,
      line: written.line,
      text: redact(written.text),
      tests: (spec.tests.get(written.id.key) ?? []).map((test) => ({ ...test, text: redact(test.text) })),
    };
    if (fault !== undefined) return { ...criterion, state: "unchecked", reason: fault };

    const isTicked = written.box === "ticked";
    if (!record?.passed) {
      const [reason] = failureOf(record);
      return {
        ...criterion,
        state: !isTicked ? "open" : reason === undefined ? "ticked" : "reopened",
        reason,
      };
    }
    const { command, folder, at, checkout, output, anchors, tests } = record.passed;
    const ran = { command, folder, verifiedAt: at, local: checkout === here, output };
    const evidence = { ...ran, anchors: statesOf(anchors), tests: statesOf(tests) };
    return { ...criterion, ...verdictOn(written, record, evidence), evidence };
  });
}

function verdictOn(
  written: WrittenCriterion,
  record: EvidenceRecord,
  { anchors, tests }: Evidence,
): Pick<Criterion, "state" | "reason"> {
  const troubles = [...anchors, ...tests].filter(({ state }) => state !== "current");
  const causes = [
    ...failureOf(record),
    ...(record.wording === written.wording ? [] : ["its wording has changed"]),
    ...troubles.filter(({ state }) => state !== "unchecked").map(describeAnchor),
  ];
  if (causes.length > 0) return { state: "reopened", reason: listed(causes) };
  if (written.box === "empty") return { state: "open", reason: "its box has been unticked" };
  if (troubles.length > 0) return { state: "unchecked", reason: listed(troubles.map(describeAnchor)) };
  return { state: "verified" };
}

function failureOf(record: EvidenceRecord | undefined): string[] {
  return record?.failed ? [`its last run failed: ${describeCommand(record.failed)}`] : [];
}

function listed(causes: readonly string[]): string {
  const shown = [...new Set(causes)].map((cause) => clip(cause, 480));
  const rest = shown.splice(MAX_CAUSES);
  return shown.join("; ") + (rest.length > 0 ? `; and ${rest.length} more` : "");
}
