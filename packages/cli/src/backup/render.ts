import { counted } from "@amk/core/output";
import { paragraphs } from "../setup/report.js";
import type { BackupReport } from "./create.js";
import type { ItemSummary } from "./manifest.js";
import type { RestoreReport, VerifyReport } from "./commands.js";

const MAX_ROWS = 20;

export function renderBackup({ file, bytes, encrypted, items, leftOut }: BackupReport): string {
  return paragraphs(
    [
      `Wrote ${file} (${size(bytes)}, ${encrypted ? "encrypted" : "not encrypted"}):`,
      ...items.map((item) => `${itemRow(item)} (${item.description})`),
    ],
    leftOutRows(leftOut),
  );
}

export function renderVerification(report: VerifyReport): string {
  const { file, items, problems } = report;
  if (problems.length === 0)
    return [`${file} is intact. ${origin(report)}`, ...items.map(itemRow)].join("\n");
  const rows = problems.map(({ path, problem }) => `${problem.padEnd(7)}  ${JSON.stringify(path)}`);
  return [`${file} does not match its manifest:`, ...bounded(rows)].join("\n");
}

export function renderRestore(report: RestoreReport): string {
  const { file, project, into, done, items, leftOut, setAside, awaitsApproval } = report;
  const count = (action: string) => items.filter((item) => item.action === action).length;
  const rowsFor = (action: string, note = "") =>
    bounded(
      items
        .filter((item) => item.action === action)
        .map(({ path }) => `${action.padEnd(7)}  ${onOneLine(path)}${note}`),
    );
  const heading = done ? "Restored:" : "Nothing was changed. This would:";

  return paragraphs(
    [
      `${file} is intact. ${origin(report)}`,
      ...(into === project ? [] : [`This project has another name, ${JSON.stringify(into)}.`]),
    ],
    [
      done || awaitsApproval ? heading : "There is nothing to restore.",
      ...rowsFor("replace"),
      ...rowsFor("add"),
      ...rowsFor("keep", " (the ledger has only grown since)"),
      ...(count("unchanged") > 0
        ? [`  Already as in the backup: ${counted(count("unchanged"), "file")}.`]
        : []),
    ],
    leftOutRows(leftOut),
    [
      ...(setAside.length > 0
        ? [`What ${done ? "was replaced is" : "is replaced will be"} kept in ${setAside.join(" and ")}.`]
        : []),
      ...(awaitsApproval ? ["Add --yes to go ahead."] : []),
    ],
  );
}

function origin({ createdAt, project }: { createdAt: string; project: string }): string {
  return `It was made on ${createdAt.slice(0, 16).replace("T", " at ")} UTC, in the project ${JSON.stringify(project)}.`;
}

function itemRow({ name, files, bytes }: ItemSummary): string {
  return `  ${name}: ${counted(files, "file")}, ${size(bytes)}`;
}

function leftOutRows(leftOut: BackupReport["leftOut"]): string[] {
  return leftOut.length === 0
    ? []
    : ["Left out:", ...bounded(leftOut.map(({ name, reason }) => `${onOneLine(name)}: ${reason}`))];
}

/** A name may hold a line break, and must not pass for a row of its own. */
function onOneLine(name: string): string {
  return /\p{Cc}/u.test(name) ? JSON.stringify(name) : name;
}

function bounded(rows: readonly string[]): string[] {
  const rest = rows.length > MAX_ROWS ? [`… and ${rows.length - MAX_ROWS} more, which --json lists`] : [];
  return [...rows.slice(0, MAX_ROWS), ...rest].map((row) => `  ${row}`);
}

export function size(bytes: number): string {
  if (bytes < 1e3) return counted(bytes, "byte");
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
