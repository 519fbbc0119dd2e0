import { counted } from "@amk/core/output";
import type { Audit } from "./audit.js";
import { markdownText } from "./escape.js";

type Row = (string | number | undefined)[];

/** The audit as a document for a compliance review. */
export function auditToMarkdown({
  generatedAt,
  ok,
  findings,
  policies,
  tools,
  ledger,
  events,
}: Audit): string {
  const problems = findings.filter(({ severity }) => severity === "error").length;
  const verdict = ok ? "No problem was found" : `**${counted(problems, "problem")}**`;
  const { seq, hash } = ledger.head;
  const history = events.filter(({ type }) => type !== "ran");
  const runsOf = (name: string) => events.filter(({ type, tool }) => type === "ran" && tool === name).length;

  const sections = [
    "# Audit of provisioned tools",
    `Made at ${generatedAt}. ${counted(tools.length, "tool")} installed. ${verdict}.`,
    "## Findings",
    table(
      ["Severity", "Finding"],
      findings.map(({ severity, message }) => [severity, message]),
    ),
    "## Policies in force",
    table(
      ["Source", "File", "Digest"],
      policies.map(({ source, path, digest }) => [source, path, digest ?? "unreadable"]),
    ),
    "## Installed tools",
    table(
      ["Tool", "Package", "Origin", "Scripts", "Approved by", "Installed", "From project", "Runs"],
      tools.map(({ name, purl, origin, installScripts, approvedBy, installedAt, root }) => {
        return [
          name,
          purl,
          origin,
          installScripts ? "on" : "off",
          approvedBy,
          installedAt,
          root,
          runsOf(name),
        ];
      }),
    ),
    ...tools.flatMap(({ name, packages }) => [
      `### Packages of ${markdownText(name)}`,
      table(
        ["Package", "Declared licence"],
        packages.map(({ purl, license }) => [purl, license ?? "none"]),
      ),
    ]),
    "## History",
    `${markdownText(ledger.path)} has ${counted(seq, "entry", "entries")}${hash && `, and ends at ${markdownText(hash)}`}. Single runs are in the JSON report.`,
    table(
      ["Entry", "Time", "User", "Event", "Package", "Detail"],
      history.map((event) => [
        event.seq,
        event.at,
        event.user,
        event.type,
        event.purl ?? event.tool,
        event.detail,
      ]),
    ),
  ];
  return sections.join("\n\n");
}

function table(headings: string[], rows: Row[]): string {
  if (rows.length === 0) return "None.";
  const line = (cells: Row) => `| ${cells.map((cell) => markdownText(String(cell ?? ""))).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}
