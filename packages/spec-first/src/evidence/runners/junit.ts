// Reads the JUnit XML reports of a run, for runners that print no counts.
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { systemErrorCode } from "@amk/core";

export interface Reports {
  files: number;
  passed: number;
  skipped: number;
}

export interface ReportSearch {
  /** The folder to search. */
  root: string;
  /** Reports that the command names. They may lie elsewhere. */
  named: readonly string[];
  startedAt: number;
  /** Says whether an earlier report still counts, because the build tool found nothing to run again. */
  isUpToDate(path: string): boolean;
}

const NO_REPORTS_IN = /^(?:node_modules|\.git|\.agent|\.?venv|\.tox|\.gradle|__pycache__)$/;
const MAX_REPORT_BYTES = 100_000_000;
/** The clock that stamps files lags the one that a process reads by up to one tick. */
const CLOCK_LAG_MS = 10;

/** Only two tags matter, so no parser is needed once the text that may quote them is gone. */
const QUOTED = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)/g;
const NOT_RUN =
  /<(?:skipped|failure|error)\b|^[^>]*\s(?:status="(?:notrun|disabled|skipped)"|result="(?:skipped|suppressed)")/;
/** Node counts a file in which the filter left no test as one passed test. */
const FILE_AS_TEST = /^\s+name="[^"\s]+\.[cm]?[jt]sx?"[^>]*classname="test"/;

export function reportsNamedBy(command: readonly string[], cwd: string): string[] {
  return (command.join(" ").match(/[^\s="':]+\.xml\b/g) ?? []).map((path) => resolve(cwd, path));
}

export function readReports(search: ReportSearch): Reports {
  const reports = { files: 0, passed: 0, skipped: 0 };
  for (const path of new Set([...search.named, ...xmlFilesIn(search.root)])) {
    const xml = unlessUnreadable(() => textIfOfThisRun(path, search))?.replace(QUOTED, "") ?? "";
    if (!/^[^<]*(?:<[?!][^>]*>\s*)*<testsuites?\b/.test(xml)) continue;
    reports.files++;
    for (const rest of xml.split(/<testcase\b/).slice(1)) {
      const [testCase = ""] = rest.split("</testcase>", 1);
      if (!NOT_RUN.test(testCase) && !FILE_AS_TEST.test(testCase)) reports.passed++;
      else if (!/<(?:failure|error)\b/.test(testCase)) reports.skipped++;
    }
  }
  return reports;
}

function textIfOfThisRun(path: string, search: ReportSearch): string | undefined {
  const stats = lstatSync(path);
  const isOfThisRun = stats.mtimeMs >= search.startedAt - CLOCK_LAG_MS || search.isUpToDate(path);
  return stats.isFile() && stats.size <= MAX_REPORT_BYTES && isOfThisRun
    ? readFileSync(path, "utf8")
    : undefined;
}

/** Reports lie in folders that git ignores, so the project's list of files is of no use. Links are not followed. */
function* xmlFilesIn(folder: string): Generator<string> {
  for (const entry of unlessUnreadable(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
    if (entry.isDirectory() && !NO_REPORTS_IN.test(entry.name)) yield* xmlFilesIn(join(folder, entry.name));
    else if (entry.name.endsWith(".xml")) yield join(folder, entry.name);
  }
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (systemErrorCode(error) === undefined) throw error;
    return undefined;
  }
}
