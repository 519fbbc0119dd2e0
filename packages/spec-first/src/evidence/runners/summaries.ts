import type { Reader } from "./reader.js";

/**
 * The lines in which each runner reports its results. A line's count of passed tests is its group `passed`, or else
 * `total` less `skipped` and `pending`. A line with none of these says that no test ran, unless it has `some`.
 */
const SUMMARIES: Record<string, RegExp[]> = {
  cargo: [
    /^test result: \w+\. 0 passed; \d+ failed; \d+ ignored; (?<passed>\d+) measured/,
    /^test result: \w+\. (?<passed>\d+) passed; \d+ failed/,
    /^Executable (?:unittests |tests[/\\])\S+ \(.+\)$/,
    /^\d+ tests?, \d+ benchmarks?$/,
  ],
  nextest: [/^Summary \[.*\] [\d/]+ tests? run: (?<passed>\d+) passed/],
  pytest: [
    /^(?:=+ )?(?:\d+ [a-z ]+, )*(?<passed>\d+) x?passed(?:, \d+ [a-z ]+)* in [\d.]+(?:s| seconds)\b/,
    /^(?:=+ )?(?:no tests ran|\d+ (?:skipped|deselected|xfailed|warnings?)(?:, \d+ [a-z ]+)*) in [\d.]+(?:s| seconds)\b/,
    /^(?:=+ )?(?:no|[\d/]+) tests? collected(?: \(\d+ deselected\))? in [\d.]+s/,
    /^(?:\S+ )?[sx]*(?<some>[.X])[.sxX]* +\[ *\d+%\]$/,
    /^(?:\S+ )?[sx]+ +\[100%\]$/,
  ],
  Jest: [
    /^Tests: +(?:\d+ (?:failed|skipped|todo), )*(?:(?<passed>\d+) passed, )?\d+ total$/,
    /^No tests found(?:, exiting with code 0| related to files changed since .*)$/,
    /^\{"numFailedTestSuites":.*?"numPassedTests":(?<passed>\d+)/,
  ],
  Vitest: [
    /^Tests +(?:\d+ failed \| )?(?<passed>\d+) passed\b.*\(\d+\)$/,
    /^Tests +(?:no tests|\d+ (?:skipped|todo)\b.*\(\d+\))$/,
    /^No test files found, exiting with code 0$/,
    /^\{"numTotalTestSuites":.*?"numPassedTests":(?<passed>\d+)/,
  ],
  Mocha: [/^(?<passed>\d+) passing \(\d+\w+\)$/, /^"passes": (?<passed>\d+),$/],
  Jasmine: [/^(?<total>\d+) specs?, \d+ failures?(?:, (?<pending>\d+) pending specs?)?$/],
  Karma: [/\bExecuted (?<passed>\d+) of \d+ (?:\(skipped \d+\) )?(?:SUCCESS|ERROR)\b/],
  AVA: [/^(?<passed>\d+) tests? passed$/, /^\d+ tests? (?:skipped|todo)$/],
  Bun: [/^(?<passed>\d+) pass$/, /^No tests found!$/, /^(?:error: )?regex ".*" matched 0 tests\./],
  Deno: [/^ok \| (?<passed>\d+) passed\b.* \| \d+ failed/],
  Playwright: [
    /^(?<passed>\d+) (?:passed \([\d.]+\w+\)|flaky)$/,
    /^Running \d+ tests? using \d+ workers?\b/,
    /^Total: \d+ tests? in \d+ files?$/,
    // With this flag and no tests it prints nothing, so only the command line tells.
    /^(?!.*--reporter).*\bplaywright test\b.* --pass-with-no-tests\b/,
  ],
  Maven: [
    /^Tests run: (?<total>\d+), Failures: \d+, Errors: \d+, Skipped: (?<skipped>\d+)/,
    // When its filter matches nothing, Surefire prints only its heading.
    /^--- (?:maven-)?(?:surefire|failsafe)(?:-plugin)?:[^: ]+:(?:integration-)?test /,
    /^(?:No tests to run|Tests are skipped)\.$/,
  ],
  ScalaTest: [/^Tests: succeeded (?<passed>\d+), failed \d+/],
  "dotnet test": [
    /^(?:Passed|Skipped|Failed)! +- Failed: +\d+, Passed: +(?<passed>\d+),/,
    /^Test summary: total: \d+, failed: \d+, succeeded: (?<passed>\d+)/,
    /^(?:Passed|succeeded): (?<passed>\d+)$/,
    /^No test (?:matches the given testcase filter|is available in) /,
    /^A total of \d+ test files matched the specified pattern\.$/,
    /^Test run summary: Zero tests ran/,
  ],
  RSpec: [/^(?<total>\d+) examples?, \d+ failures?(?:, (?<pending>\d+) pending)?(?:$|,)/],
  minitest: [
    /^(?<total>\d+) (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, (?<skipped>\d+) skips$/,
  ],
  PHPUnit: [
    /^OK \((?<passed>\d+) tests?, \d+ assertions?\)$/,
    /^Tests: (?<total>\d+), Assertions: \d+(?:, (?!Skipped|Incomplete)[\w ]+: \d+)*(?:, Skipped: (?<skipped>\d+))?(?:, Incomplete: (?<pending>\d+))?/,
    /^No tests executed!$/,
  ],
  Pest: [
    // A test that passes with a warning, a notice or a deprecation is counted under that word instead.
    /^Tests: +(?:\d+ [a-z]+, )*(?<passed>\d+) (?:passed|deprecated|warnings?|notices?|risky)(?:, \d+ [a-z]+)*(?: \(\d+ assertions?.*\))?$/,
    /^Tests: +(?:\d+ (?:skipped|todos?|incomplete|pending)(?:, )?)+(?: \(\d+ assertions?.*\))?$/,
  ],
  CTest: [
    /^\d+\/\d+ Test +#\d+: .* (?<some>Passed) +[\d.]+ sec$/,
    /^\d+\/\d+ Test +#\d+: .*\*\*\*(?:Skipped|Not Run)/,
    /^No tests were found!!!$/,
  ],
  GoogleTest: [/^\[ {2}PASSED {2}\] (?<passed>\d+) tests?\.$/],
  XCTest: [/^Executed (?<total>\d+) tests?, with (?:(?<skipped>\d+) tests? skipped and )?\d+ failures?/],
  "Swift Testing": [
    // Its total includes the tests that were skipped, so only the line of a single test shows a pass.
    /^\S+ +Test run with \d+ tests?\b.* passed after /,
    /^\S+ +Test (?<some>.+) passed after [\d.]+ seconds/,
  ],
};

/** Few lines are summaries, and one search rules out the rest far sooner than a search for each pattern. */
export const ANY_SUMMARY = new RegExp(
  Object.values(SUMMARIES)
    .flat()
    .map(({ source }) => source.replace(/\(\?<\w+>/g, "(?:"))
    .join("|"),
);

export function summaryReaders(): Reader[] {
  return Object.entries(SUMMARIES).map(([runner, patterns]) => {
    let anyPassed: boolean | undefined;
    return {
      runner,
      read(line) {
        const match = patterns.find((pattern) => pattern.test(line))?.exec(line);
        if (!match) return false;
        const { some, passed, total = 0, skipped = 0, pending = 0 } = match.groups ?? {};
        anyPassed ||=
          some !== undefined || Number(passed ?? Number(total) - Number(skipped) - Number(pending)) > 0;
        return true;
      },
      anyPassed: () => anyPassed,
    };
  });
}
