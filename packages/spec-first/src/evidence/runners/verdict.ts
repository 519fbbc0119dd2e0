import { fixFor } from "./commands.js";
import { readReports, type ReportSearch } from "./junit.js";
import type { Tally } from "./tally.js";

/** Why a command that exited with status 0 shows no test to have passed. A command that is no test runner has no such reason. */
export function whyNoTestPassed(
  tally: Tally,
  { cwd, ...search }: Omit<ReportSearch, "isUpToDate"> & { cwd: string },
): string | undefined {
  if (tally.anyPassed) return undefined;
  const { idleRunners, silentRunners } = tally;
  const ranNone = (runners: string[]) => `${runners.join(" and ")} ran no tests, or skipped them all`;
  // A runner's own words come first, because some list a skipped test as passed in their reports.
  if (idleRunners.length > 0 && !tally.gradle.hasRunTests) return ranNone(idleRunners);

  const reports = readReports({ ...search, isUpToDate: (path) => tally.gradle.isUpToDate(path, cwd) });
  if (reports.passed > 0) return undefined;
  const [runner] = silentRunners;
  // Linters write such reports too, with no test in them when all is well.
  if (runner === undefined)
    return reports.skipped > 0 ? "its JUnit reports list only skipped tests" : undefined;
  if (reports.files > 0) return ranNone(silentRunners);
  return `${runner} printed no count of passed tests, and wrote no JUnit report (${fixFor(runner)})`;
}
