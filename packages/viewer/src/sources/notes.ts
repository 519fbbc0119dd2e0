import { clip } from "@amk/core/output";
import * as v from "valibot";
import { Anchored, spotOf } from "./anchor.js";
import { LIMITS } from "./limits.js";
import { pageOf, place, texts, type Source } from "./source.js";

const optionalText = v.optional(v.string());

const Note = v.object({
  id: v.string(),
  path: v.string(),
  kind: v.string(),
  title: v.string(),
  body: v.string(),
  scope: v.picklist(["team", "personal"]),
  status: v.string(),
  provenance: v.string(),
  created: optionalText,
  author: optionalText,
  reviewBy: optionalText,
  validUntil: optionalText,
  owner: optionalText,
  enforcement: optionalText,
  key: optionalText,
  value: optionalText,
  resolvedBy: optionalText,
  retractedBecause: optionalText,
  tags: texts,
  evidence: texts,
  appliesTo: texts,
  supersededBy: optionalText,
  freshness: v.picklist(["current", "changed", "gone", "unanchored", "unchecked"]),
  code: v.array(Anchored),
});

const Findings = pageOf(
  v.object({
    rule: v.string(),
    severity: v.picklist(["error", "warning"]),
    ...place,
    id: optionalText,
    message: v.string(),
    fix: v.string(),
  }),
);

export type Notes = NonNullable<Awaited<ReturnType<typeof readNotes>>>;

export async function readNotes({ ask, shared }: Source) {
  const listed = await ask("notes list", { all: true, full: true, limit: LIMITS.notes }, pageOf(Note));
  if (!listed) return undefined;
  const check = (scope: "team" | "personal") =>
    ask("notes check", { scope, limit: LIMITS.findings }, Findings);
  const reports = [await check("team"), shared ? undefined : await check("personal")];
  const findings = reports.flatMap((report) => report?.items ?? []);

  const items = listed.items.map(({ body, code, appliesTo, ...note }) => ({
    ...note,
    /** What a command calls it. An id that two notes share would be refused. */
    reference: listed.items.some(({ id, path }) => id === note.id && path !== note.path)
      ? note.path
      : note.id,
    body: clip(body, LIMITS.text),
    isCut: body.length > LIMITS.text,
    anchors: code,
    appliesTo: appliesTo.map((anchor) => ({ anchor, spot: spotOf(anchor) })),
    findings: findings.filter(({ path }) => path === note.path),
  }));
  const paths = new Set(items.map(({ path }) => path));
  return {
    items,
    total: listed.total,
    /** What the gate found in other files, such as a note that cannot be read. */
    otherFindings: findings.filter(({ path }) => !paths.has(path)),
    findingsLeftOut: reports.reduce((sum, report) => sum + (report?.total ?? 0), 0) - findings.length,
  };
}
