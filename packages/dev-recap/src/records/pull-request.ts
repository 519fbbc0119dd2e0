import { codeSpan, counted, listed, markdownBlocks, markdownLine } from "@amk/core/output";
import type { RecordedRecap } from "./model.js";

const MAX_FILES = 30;
const MAX_LEADS = 20;

/** A recap as the description of a pull request. The author's words stay Markdown, less HTML; the repository's are inert. */
export function describePullRequest(recap: RecordedRecap): string {
  const bullets = (lines: readonly string[], none: string) =>
    lines.map((line) => `- ${markdownLine(line)}`).join("\n") || none;
  return [
    `# ${markdownLine(recap.title)}`,
    ...(recap.summary.replace(/[.。]$/, "") === recap.title ? [] : [markdownBlocks(recap.summary)]),
    "## Changes, in reading order",
    changes(recap) || "No file differs.",
    "## Verification",
    bullets(recap.verified, "None stated."),
    "## Assumptions and diversions",
    bullets(recap.assumptions, "None."),
    "## Worth a look",
    leads(recap),
  ].join("\n\n");
}

function changes({ files }: RecordedRecap): string {
  const rows = files.items.slice(0, MAX_FILES).map(({ path, status, was, added, removed, symbols }, at) => {
    const state = was === undefined ? status : `renamed from ${codeSpan(was)}`;
    const size = added + removed > 0 ? `, +${added} −${removed}` : "";
    const ways = [...new Set(symbols.map(({ change }) => change))].map((way) => {
      const names = symbols
        .filter(({ change }) => change === way)
        .map((each) => codeSpan(each.qualifiedName));
      return `${way} ${listed(names, 5)}`;
    });
    return `${at + 1}. ${codeSpan(path)} (${state}${size})${ways.length > 0 ? `: ${ways.join("; ")}` : ""}`;
  });
  return withRest(rows, files.total, "file");
}

function leads({ leads: { items, total }, unchecked }: RecordedRecap): string {
  // A pull request is the wrong place to say where a credential lies.
  const secrets = items.filter(({ kind }) => kind === "secret").length;
  const rows = items
    .filter(({ kind }) => kind !== "secret")
    .slice(0, MAX_LEADS)
    .map(
      ({ title, path, line, text }) =>
        `- ${markdownLine(title)}: ${codeSpan(`${path}:${line}`)} ${codeSpan(text)}`,
    );
  return [
    total === 0 &&
      "amk's heuristics found nothing to list here, which does not mean that nothing is missing.",
    withRest(rows, total - secrets, "lead"),
    secrets > 0 && `${counted(secrets, "lead")} can be seen only with \`amk recap gaps\`.`,
    unchecked.length > 0 && `Not checked: ${markdownLine(unchecked.join(", "))}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function withRest(rows: readonly string[], total: number, noun: string): string {
  const rest = total > rows.length ? `\n\nAnd ${counted(total - rows.length, `more ${noun}`)}.` : "";
  return rows.join("\n") + rest;
}
