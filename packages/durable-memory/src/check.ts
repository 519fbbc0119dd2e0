import type { Page } from "@amk/core/output";
import { readNotebook, type Context } from "./context.js";
import { checkCompiled } from "./deliver/compile.js";
import { checkArrivals } from "./gate/dead-ends.js";
import { notCheckedOut, type Finding } from "./gate/finding.js";
import { inspect } from "./gate/inspect.js";
import type { Scope } from "./note/model.js";
import type { BrokenFile } from "./store/shelf.js";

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
  const { findings, live, freshnessOf } = await inspect(context, notebook, files);

  findings.push(...notebook.broken.filter((file) => file.scope === scope).map(unreadable));
  if (scope === "team") findings.push(...checkCompiled(context, live, notebook.broken, freshnessOf));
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

function unreadable({ path, line, message, omission }: BrokenFile): Finding {
  if (omission) return notCheckedOut(path, omission);
  return { rule: "malformed", severity: "error", path, line, message, fix: `edit ${path}` };
}

function inOrder(a: Finding, b: Finding): number {
  if (a.severity !== b.severity) return a.severity === "error" ? -1 : 1;
  return a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1;
}
