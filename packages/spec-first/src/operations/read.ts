import { counted, oneLine, page, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CheckReport } from "../check/browse.js";
import type { SpecFirst } from "../engine.js";
import { describeLost } from "../keep/wording.js";
import type { Criterion, Spec, SpecFinding } from "../model.js";
import { describeCriterion, describeFinding, describeStage, quoted, STAGE_NAMES } from "../wording.js";

const slugOrActive = v.optional(field.text("The spec's name (default: the one in flight)"));

const headline = (spec: Spec) => `${spec.slug}  ${quoted(spec.title, 80)}: ${describeStage(spec)}`;

export const list = defineOperation({
  name: "spec list",
  description: "List the specs, those in flight first, each with its next step.",
  effect: "read",
  input: { all: field.flag("Archived specs too"), ...field.paging(20) },
  run: (specs: SpecFirst, options) => specs.list(options),
  render(found, { offset }) {
    const lost = describeLost(found.lost);
    if (found.total === 0)
      return [...lost, 'No spec is in flight. "amk spec scaffold SLUG" starts one.'].join("\n");
    const row = (spec: Spec) =>
      spec.stage === "done" || spec.archived
        ? headline(spec)
        : `${headline(spec)}\n  Next: ${oneLine(spec.next)}`;
    return [...renderPage(found, row, { offset }), ...lost].join("\n");
  },
});

export const status = defineOperation({
  name: "spec status",
  description: "Show a spec's criteria, their evidence and the next step.",
  effect: "read",
  input: { slug: slugOrActive, ...field.paging(50) },
  positionals: ["slug"],
  run: (specs: SpecFirst, { slug }) => specs.status(slug),
  render(spec, { limit, offset }) {
    const { slug, criteria, findings, progress, next } = spec;
    const others = findings.filter(
      ({ path, line, blocks }) =>
        blocks && !criteria.some((each) => each.path === path && each.line === line),
    );
    return [
      headline(spec),
      ...renderPage(page(criteria, { limit, offset }), describeWithEvidence, { offset }),
      ...(others.length > 0
        ? [`${counted(others.length, "other thing")} to settle: amk spec check ${slug}`]
        : []),
      ...(progress === undefined ? [] : [`Last progress: ${quoted(progress, 400)}`]),
      `Next: ${oneLine(next)}`,
    ].join("\n");
  },
});

export function describeWithEvidence(criterion: Criterion): string {
  const { path, line, evidence } = criterion;
  const row = `${path}:${line}  ${describeCriterion(criterion)}`;
  if (!evidence) return row;
  const [code, tests] = [evidence.anchors, evidence.tests].map((all) =>
    all.map(({ anchor }) => anchor).join(", "),
  );
  return `${row}\n  code: ${code}\n  tests: ${tests}`;
}

export const check = defineOperation({
  name: "spec check",
  description:
    "Say what keeps a spec from being ready to build, or done. Fails unless it has reached that stage.",
  effect: "read",
  input: {
    slug: slugOrActive,
    stage: v.optional(field.choice("The stage that it must have reached", ["ready", "done"]), "done"),
    ...field.paging(50),
  },
  positionals: ["slug"],
  async run(specs: SpecFirst, { slug, stage, limit, offset }) {
    const report = await specs.check(slug, { stage });
    return { ...report, ...page(report.items, { limit, offset }) };
  },
  render(report, { offset }) {
    const { items, skipped } = report;
    const row = (finding: SpecFinding) => describeFinding(finding, items[items.indexOf(finding) - 1]);
    return [
      ...renderPage(report, row, { offset, maxBytes: 14_000 }),
      ...skipped.map((what) => `Not checked: ${what}.`),
      verdict(report),
    ].join("\n");
  },
  ok: (report) => report.ok,
});

function verdict(report: CheckReport): string {
  const outcome = report.ok ? "Passed." : `FAILED: not ${STAGE_NAMES[report.wanted]}.`;
  return `${outcome} ${report.slug}: ${describeStage(report)}.`;
}
