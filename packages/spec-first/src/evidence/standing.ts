import {
  describeAnchor,
  splitAnchor,
  textStamp,
  verifyAnchors,
  type AnchorState,
  type Checkout,
} from "@amk/core/anchors";
import { clip } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Context } from "../context.js";
import type { Criterion, Evidence } from "../model.js";
import type { WrittenCriterion } from "../read/criteria.js";
import type { WrittenSpec } from "../read/spec.js";
import { readRecord, type EvidenceRecord, type StampedAnchor } from "./records.js";

const MAX_CAUSES = 2;

/** Each criterion with its state, which is worked out afresh every time: no file has to say "reopened". */
export async function judgeCriteria(context: Context, spec: WrittenSpec): Promise<Criterion[]> {
  const readings = spec.criteria.map(({ id }) => readRecord(context.root, spec.folder, id));
  const stamped = readings.flatMap(({ record }) => (record ? [...record.anchors, ...record.tests] : []));
  const statesOf = await compareAnchors(context, stamped);

  return spec.criteria.map((written, at): Criterion => {
    const { record, fault } = readings[at] ?? {};
    const criterion = {
      id: written.id.written,
      path: spec.requirements?.path ?? spec.folder.path,
      line: written.line,
      text: redact(written.text),
      tests: (spec.tests.get(written.id.key) ?? []).map((test) => ({ ...test, text: redact(test.text) })),
    };
    if (fault !== undefined) return { ...criterion, state: "unchecked", why: fault };
    if (!record) return { ...criterion, state: written.box === "ticked" ? "ticked" : "open" };

    const { command, folder, verifiedAt, output } = record;
    const [anchors, tests] = [statesOf(record.anchors), statesOf(record.tests)];
    const evidence = { command, folder, verifiedAt, output, anchors, tests };
    return { ...criterion, ...verdictOn(written, record, evidence), evidence };
  });
}

function verdictOn(
  written: WrittenCriterion,
  record: EvidenceRecord,
  { anchors, tests }: Evidence,
): Pick<Criterion, "state" | "why"> {
  const troubles = [...anchors, ...tests].filter(({ state }) => state !== "current");
  const causes = [
    ...(record.failedAt === undefined ? [] : ["its command has failed since"]),
    ...(record.wording === written.wording ? [] : ["its wording has changed"]),
    ...troubles.filter(({ state }) => state !== "unchecked").map(describeAnchor),
  ];
  if (causes.length > 0) return { state: "reopened", why: listed(causes) };
  if (written.box === "empty") return { state: "open", why: "its box has been unticked" };
  if (troubles.length > 0) return { state: "unchecked", why: listed(troubles.map(describeAnchor)) };
  return { state: "verified" };
}

function listed(causes: readonly string[]): string {
  const shown = [...new Set(causes)].map((cause) => clip(cause, 240));
  const rest = shown.splice(MAX_CAUSES);
  return shown.join("; ") + (rest.length > 0 ? `; and ${rest.length} more` : "");
}

/** Compares all of them at once, and gives a way to look any of them up. */
export async function compareAnchors(
  context: Context,
  all: readonly StampedAnchor[],
): Promise<(some: readonly StampedAnchor[]) => AnchorState[]> {
  const touched: StampedAnchor[] = [];
  for (const each of all) {
    if ((await filesStamp(context.checkout, each.anchor)) !== each.files) touched.push(each);
  }
  const states = context.isQuick
    ? touched.map(({ anchor }): AnchorState => ({ anchor, state: "unchecked", why: "its file has changed" }))
    : await verifyAnchors(context, touched);
  return (some) =>
    some.map((each) => states[touched.indexOf(each)] ?? { anchor: each.anchor, state: "current" });
}

export async function filesStamp(checkout: Checkout, anchor: string): Promise<string> {
  return textStamp(checkout, await checkout.filesOf(splitAnchor(anchor).path)) ?? "";
}
