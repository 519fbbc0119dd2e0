import { AmkError, isAmkError } from "@amk/core";
import { counted, renderPage } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { DevRecap } from "../engine.js";
import type { Gaps, Lead } from "../gaps/gaps.js";
import { renderFacts } from "./facts-text.js";
import { base, limitLines, since, WIDEN } from "./shared.js";

const QUESTION =
  "Ask the user once how well they know this repository, and record the answer with " +
  "`amk recap familiarity new|some|veteran`. It sets the depth of recaps and stays on this machine. " +
  "If they decline, or nobody is there to ask, go on without it.";

export const recap = defineOperation({
  name: "recap",
  description:
    "The facts for a recap: changed symbols in reading order, with their callers, tests and similar code.",
  effect: "read",
  input: { base, path: v.optional(field.text("Only this file or folder")), ...field.paging(60) },
  async run(engine: DevRecap, input, { root, cwd }) {
    const path = input.path === undefined ? undefined : insideRoot(root, input.path, cwd);
    const [facts, level] = await Promise.all([engine.facts({ ...input, path }), levelOf(engine)]);
    const claim = level === null && facts.total > 0 ? await engine.firstRecap() : () => false;
    // Only the text has the question, so it counts as asked only once the text is read.
    let isFirst: boolean | undefined;
    return {
      facts,
      level,
      get asks() {
        return (isFirst ??= claim());
      },
    };
  },
  render: ({ facts, level, asks }, input) =>
    [renderFacts(facts, level, input), ...(asks ? [QUESTION] : [])].join("\n"),
  // JSON gets saved and passed on, and familiarity is for the developer alone.
  toData: ({ facts }) => facts,
});

/** The facts never depend on the developer's own data being there, or being usable. */
async function levelOf(engine: DevRecap) {
  try {
    return await engine.familiarity();
  } catch (error) {
    if (isAmkError(error)) return null;
    throw error;
  }
}

function insideRoot(root: string, written: string, cwd: string): string {
  const path = projectPath(root, written, cwd);
  if (path !== undefined) return path;
  throw new AmkError("outside_root", `${written} lies outside ${root}.`, {
    kind: "usage",
    hint: "Name a path inside the project.",
  });
}

export const gaps = defineOperation({
  name: "recap gaps",
  description:
    "Leads to what the work left loose: untested code, TODOs, skipped tests, secrets, stale notes and more.",
  effect: "read",
  input: {
    base,
    kind: v.optional(field.text("Only leads of this kind, such as untested")),
    ...field.paging(50),
  },
  run: (engine: DevRecap, input) => engine.gaps(input),
  render: (found, { offset }) => [...leadLines(found, offset), ...caveats(found)].join("\n"),
});

function leadLines(found: Gaps, offset: number): string[] {
  const scope = `${counted(found.files, "changed file")}${since(found.base)}`;
  if (found.total === 0 && found.files === 0) return [`Nothing has changed${since(found.base)}. ${WIDEN}`];
  if (found.total === 0)
    return [`The heuristics found nothing in ${scope}. That does not mean that nothing is missing.`];

  const openers = new Set(found.items.filter(({ kind }, at) => kind !== found.items[at - 1]?.kind));
  const row = (lead: Lead) => {
    const check = found.checks.find(({ kind }) => kind === lead.kind);
    const heading = openers.has(lead) ? `\n${check?.title} (${lead.kind}: ${check?.leads})\n` : "";
    return `${heading}${lead.path}:${lead.line}  ${lead.text}${lead.fix ? `\n  fix: ${lead.fix}` : ""}`;
  };
  return [
    `${counted(found.total, "lead")} in ${scope}. Each is a place to look, not a verdict.`,
    ...renderPage(found, row, { offset, narrow: "narrow with --kind" }),
  ];
}

function caveats({ checks, limits, files }: Gaps): string[] {
  const failures = new Set(checks.flatMap(({ failure }) => failure ?? []));
  const unchecked = [...failures].map((failure) => {
    const kinds = checks.filter((check) => check.failure === failure).map(({ kind }) => kind);
    return `Not checked: ${kinds.join(", ")} (${failure})`;
  });
  const lines = [...unchecked, ...limitLines(limits)];
  return lines.length > 0 && files > 0 ? ["", ...lines] : lines;
}
