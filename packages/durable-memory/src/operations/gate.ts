import { isAbsolute, join, relative } from "node:path";
import { counted, page, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CheckReport } from "../check.js";
import type { Finding } from "../gate/finding.js";
import type { DurableMemory } from "../memory.js";
import { describeFinding, optionalText, scopeField } from "./shared.js";

export const check = defineOperation({
  name: "notes check",
  description: "The gate: fail if a note is stale, malformed, unsafe or at odds with another.",
  effect: "read",
  input: {
    since: optionalText("The revision that this change starts from, such as origin/main"),
    scope: scopeField("Whose notes to check (default: team)"),
    format: v.optional(
      field.choice("Default: github in GitHub Actions, which adds annotations", ["text", "github"]),
    ),
    ...field.paging(100),
  },
  async run(memory: DurableMemory, { since, scope, limit, offset }, { root }) {
    const report = await memory.check({ since, scope });
    return { ...report, ...page(report.items, { limit, offset }), root };
  },
  render(report, { offset, format = process.env.GITHUB_ACTIONS === "true" ? "github" : "text" }) {
    const annotations =
      format === "github" ? report.items.map((finding) => annotation(finding, report.root)) : [];
    const findings = renderPage(report, describeFinding, { offset, maxBytes: 14_000 });
    return [
      ...annotations,
      ...findings,
      ...report.skipped.map((what) => `Not checked: ${what}.`),
      verdict(report),
    ].join("\n");
  },
  toData: ({ root: _root, ...report }) => report,
  ok: (report) => report.ok,
});

function verdict({ ok, errors, warnings, notes, anchors }: CheckReport): string {
  const found = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")].filter(
    Boolean,
  );
  const checked = `${counted(notes, "note")} with ${counted(anchors, "live anchor")}`;
  return `${ok ? "Passed" : "FAILED"}: ${found.length > 0 ? `${found.join(" and ")} in ` : ""}${checked}.`;
}

/** A workflow command. GitHub wants the path from the workspace, which may hold the project in a subfolder. */
function annotation({ severity, path, line, rule, message, fix }: Finding, root: string): string {
  const escaped = (text: string, marks: RegExp) => text.replace(marks, encodeURIComponent);
  const inWorkspace = relative(process.env.GITHUB_WORKSPACE ?? root, join(root, path)).replaceAll("\\", "/");
  const file = inWorkspace.startsWith("../") || isAbsolute(path) ? path : inWorkspace;
  const properties = `file=${escaped(file, /[%\r\n:,]/g)},line=${line},title=amk ${rule}`;
  return `::${severity} ${properties}::${escaped(`${message}\nFix: ${fix}`, /[%\r\n]/g)}`;
}

export const compile = defineOperation({
  name: "notes compile",
  description: "Write the live conventions, hazards and dead ends into AGENTS.md. Stale ones are withheld.",
  effect: "write",
  input: { dryRun: field.flag("Print the diff, and write nothing") },
  run: (memory: DurableMemory, options) => memory.compile(options),
  render({ path, changed, diff, tokens, included, withheld }, { dryRun }) {
    if (!changed && included.length + withheld.length === 0)
      return "There is no live convention, hazard or dead end.";
    const outcome = !changed
      ? `${path} is up to date`
      : dryRun
        ? `This would change ${path}`
        : `Wrote ${path}`;
    const left = withheld.slice(0, 20).map(({ id, reason }) => `Withheld ${id}: ${reason}`);
    const rest =
      withheld.length > left.length ? [`… and ${withheld.length - left.length} more: see --json`] : [];
    const summary = `${outcome}: ${counted(included.length, "note")}, about ${tokens} tokens.`;
    return [...(dryRun && changed ? [diff] : []), summary, ...left, ...rest].join("\n");
  },
});
