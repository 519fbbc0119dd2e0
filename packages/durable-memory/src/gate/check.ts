import type { Page } from "@amk/core/output";
import { checkNotes, isAboutHere } from "../anchors/standing.js";
import { readNotebook, type Context } from "../context.js";
import { checkCompiled } from "../deliver/compile.js";
import type { Scope } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import type { BrokenFile } from "../store/shelf.js";
import type { Notebook } from "../store/notebook.js";
import { checkFields, checkQuotes, checkSafety } from "./content.js";
import { checkArrivals, checkEvidence } from "./dead-ends.js";
import { notCheckedOut, type Finding } from "./finding.js";
import { checkAnchors, checkReach, checkReview, checkStamps } from "./freshness.js";
import { checkHazards } from "./hazards.js";
import { checkClaims, checkId, checkSupersession } from "./lineage.js";

/** Its items are the findings, errors first. */
export interface CheckReport extends Page<Finding> {
  ok: boolean;
  errors: number;
  warnings: number;
  notes: number;
  anchors: number;
  /** What was not asked for, and so has not passed. */
  skipped: string[];
}

/** The team's notes are checked without the personal ones, so that every machine gives the same verdict. */
export async function check(context: Context, scope: Scope, since?: string): Promise<CheckReport> {
  const notebook = readNotebook(context, scope === "team" ? scope : undefined);
  const files = notebook.files.filter(({ note }) => note.scope === scope);
  const { findings, live, standingOf } = await inspect(context, notebook, files);

  findings.push(...notebook.broken.filter((file) => file.scope === scope).map(unreadable));
  if (scope === "team") findings.push(...checkCompiled(context, live, notebook.broken, standingOf));
  if (since !== undefined) findings.push(...(await checkArrivals(context, live, since)));

  const errors = findings.filter(({ severity }) => severity === "error").length;
  const hasDeadEnds = scope === "team" && live.some(({ note }) => note.kind === "dead-end");
  return {
    ok: errors === 0,
    errors,
    warnings: findings.length - errors,
    notes: files.length,
    anchors: live.reduce((sum, { note }) => sum + note.anchors.length, 0),
    skipped:
      since === undefined && hasDeadEnds ? ["whether a dead end came with its own fix (needs --since)"] : [],
    items: findings.sort(inOrder),
    total: findings.length,
  };
}

/** What the gate would say about `files`, which are among the notebook's. */
export async function inspect(context: Context, notebook: Notebook, files: readonly NoteFile[]) {
  const isLive = ({ note }: NoteFile) => notebook.lifeOf(note, context.today) === "live";
  const live = files.filter(isLive);
  const standingOf = await checkNotes(
    context,
    live.map(({ note }) => note),
  );

  const findings = files.flatMap((file) => [
    ...checkFields(file),
    ...checkSafety(file),
    ...checkId(notebook, file),
    ...checkSupersession(notebook, file),
    ...checkQuotes(context, notebook, file),
  ]);
  const local = (file: NoteFile) => isAboutHere(context, file.note);
  for (const file of live) {
    findings.push(...checkEvidence(file), ...checkReview(context, file), ...checkStamps(file));
    if (local(file))
      findings.push(
        ...checkAnchors(context, file, standingOf(file.note)),
        ...(await checkReach(context, file)),
      );
  }

  // The others go first, since a conflict is reported on the later of the two notes.
  const inspected = new Set(files);
  const paths = new Set(files.map(({ note }) => note.path));
  const others = notebook.files.filter((file) => !inspected.has(file) && isLive(file));
  const conflicts = checkClaims([...others, ...live].filter(local)).filter(({ path }) => paths.has(path));
  return { findings: [...findings, ...conflicts, ...(await checkHazards(context, live))], live, standingOf };
}

function unreadable({ path, line, message, omission }: BrokenFile): Finding {
  if (omission) return notCheckedOut(path, omission);
  return { rule: "malformed", severity: "error", path, line, message, fix: `edit ${path}` };
}

function inOrder(a: Finding, b: Finding): number {
  if (a.severity !== b.severity) return a.severity === "error" ? -1 : 1;
  return a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1;
}
