import { CHECKS, limitOn, LIMITS, type Check } from "./checks.js";
import { DRIVERS } from "./drivers/all.js";

/** Whether a check passed in a host, at the root and from a subfolder. */
export type Passed = (host: string, check: Check) => boolean;

/** The table of docs/hosts.md and its footnotes, which name the hosts' limits. */
export function renderTable(passed: Passed): string {
  const cell = (host: string, check: Check) => {
    const limit = limitOn(host, check);
    return passed(host, check) ? "yes" : limit ? `limit ${LIMITS.indexOf(limit) + 1}` : "no";
  };
  const rows = [
    ["Check", ...DRIVERS.map(({ title }) => title)],
    ...Object.entries(CHECKS).map(([check, title]) => [
      title,
      ...DRIVERS.map(({ name }) => cell(name, check)),
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const rule = widths.map((width) => "-".repeat(width));
  const lines = rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column])).join(" | ")} |`);
  return [...lines, "", ...LIMITS.map(({ reason }, at) => `${at + 1}. ${reason}`)].join("\n");
}
