import { spawnSync } from "node:child_process";
import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runnersStartedBy } from "../src/evidence/runners/commands.js";
import { Tally } from "../src/evidence/runners/tally.js";
import { CODE, PASS, project, script, SPEC } from "./project.js";

/** For each runner: the output of a run in which a test passed, and then of runs in which none did. */
const OUTPUTS = {
  "go test": [
    "ok  \tex/a\t(cached)\n?   \tex/b\t[no test files]\nok  \tex/c\t0.007s [no tests to run]",
    "ok  \tex/a\t0.005s [no tests to run]\n?   \tex/b\t[no test files]",
    "?   \tex/b\t[no test files]",
    "ok  \tex/a\t0.004s\tcoverage: [no statements] [no tests to run]\n\tex/b\t\tcoverage: 0.0% of statements",
    "testing: warning: no tests to run\nPASS\nok  \tex/a\t0.007s",
    "--- SKIP: TestSkip (0.00s)\nPASS\nok  \tex/a\t0.003s",
    "--- PASS: TestSub (0.00s)\n    --- SKIP: TestSub/x (0.00s)\nPASS\nok  \tex/a\t0.003s",
    "--- PASS: TestSub (0.00s)\ntesting: warning: no tests to run\nPASS\nok  \tex/a\t0.003s [no tests to run]",
    JSON.stringify({
      Time: "2026-01-01T00:00:00Z",
      Action: "output",
      Output: "ok  \tex/a\t0.003s [no tests to run]\n",
    }),
  ],
  cargo: [
    "test result: ok. 1 passed; 0 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.00s",
    "test result: \x1b[32mok\x1b(B\x1b[m. 0 passed; 0 failed; 1 ignored; 0 measured; 1 filtered out; finished in 0.00s",
    "  Executable unittests src/lib.rs (target/debug/deps/ex-a3f2)",
  ],
  nextest: [
    "     Summary [   0.009s] 1 test run: 1 passed, 1 skipped",
    "     Summary [   0.001s] 0 tests run: 0 passed, 2 skipped",
  ],
  pytest: [
    "1 passed, 3 skipped in 0.01s",
    "\x1b[33m===== \x1b[33m\x1b[1m1 skipped\x1b[0m, \x1b[33m3 deselected\x1b[0m\x1b[33m in 0.02s\x1b[0m =====",
    "===== no tests ran in 0.01s =====",
    "ss       [100%]",
    "4 tests collected in 0.01s",
  ],
  unittest: [
    "s.\n-----\nRan 1 test in 0.000s\n\nOK (skipped=1)",
    "Ran 0 tests in 0.000s\n\nOK",
    "s\nRan 1 test in 0.000s\n\nOK (skipped=1)",
  ],
  Jest: [
    "Tests:       1 skipped, 1 todo, 1 passed, 3 total",
    "Test Suites: 1 passed, 1 total\nTests:       3 todo, 3 total",
    "No tests found, exiting with code 0",
  ],
  Vitest: [
    "      Tests  1 passed | 1 skipped | 1 todo (3)",
    " Test Files  1 passed (1)\n      Tests  no tests",
    "\x1b[2m      Tests \x1b[22m \x1b[33m3 skipped\x1b[39m\x1b[90m (3)\x1b[39m",
    "No test files found, exiting with code 0",
  ],
  Mocha: ["  10 passing (3ms)\n  1 pending", "  0 passing (2ms)\n  1 pending"],
  "node --test": [
    "✔ plain.test.js (44.7ms)\nℹ tests 1\nℹ pass 1",
    "ok 1 - suite\n# tests 2\n# pass 0\n# skipped 2",
    "1..0\nok 1 - a.test.js\n# tests 1\n# pass 1",
    "> node --test --test-name-pattern=nope\n✔ a.test.js (44.7ms)\nℹ tests 1\nℹ pass 1",
  ],
  Jasmine: ["2 specs, 0 failures, 1 pending spec", "1 spec, 0 failures, 1 pending spec"],
  AVA: ["  1 test passed\n  1 test skipped", "  1 test skipped"],
  Bun: [
    " 1 pass\n 1 skip",
    " 0 pass\n 1 skip",
    "No tests found!",
    'error: regex "nope" matched 0 tests. Searched 1 file',
  ],
  Deno: [
    "ok | 1 passed (2 steps) | 0 failed | 1 ignored (49ms)",
    "ok | 0 passed | 0 failed | 2 filtered out (12ms)",
  ],
  Playwright: [
    "Running 2 tests using 1 worker\n  1 skipped\n  1 passed (1.4s)",
    "Running 1 test using 1 worker\n  1 skipped",
    "> playwright test -g nope --pass-with-no-tests",
  ],
  Maven: [
    "[INFO] --- surefire:3.2.5:test (default-test) @ x ---\n[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 1",
    "[\x1b[1;33mWARNING\x1b[m] Tests run: 1, Failures: 0, Errors: 0, Skipped: 1",
    "[INFO] --- maven-surefire-plugin:3.2.5:test (default-test) @ x ---\n[INFO] BUILD SUCCESS",
    "[INFO] Tests are skipped.",
  ],
  gotestsum: [
    "=== SKIP: . TestSkips (0.00s)\nDONE 2 tests, 1 skipped in 0.007s",
    "=== SKIP: . TestSkips (0.00s)\nDONE 1 tests, 1 skipped in 0.018s",
    "=== SKIP: . TestSub/x (0.00s)\nDONE 2 tests, 1 skipped in 0.016s",
    "DONE 2 runs, 2 tests, 2 skipped in 0.016s",
    "DONE 0 tests in 0.002s",
  ],
  Karma: [
    "\x1b[1A\x1b[2KWebKit 537.36 (linux 0.0.0): Executed 1 of 2 (skipped 1)\x1b[32m SUCCESS\x1b[39m (0.001 secs / 0 secs)",
    "WebKit 537.36 (linux 0.0.0): Executed 0 of 1 (skipped 1)\x1b[32m SUCCESS\x1b[39m (0.001 secs / 0 secs)",
    "WebKit 537.36 (linux 0.0.0): Executed 0 of 0\x1b[32m SUCCESS\x1b[39m (0 secs / 0 secs)",
  ],
  ScalaTest: [
    "[info] \x1b[36mTests: succeeded 1, failed 0, canceled 0, ignored 1, pending 0\x1b[0m",
    "Tests: succeeded 0, failed 0, canceled 1, ignored 1, pending 1\nNo tests were executed.",
  ],
  Pest: [
    "  Tests:    1 deprecated, 1 skipped (2 assertions)",
    "  Tests:    1 incomplete, 2 todos, 1 skipped (0 assertions)",
    "  Tests:  2 skipped",
  ],
  XCTest: [
    "\t Executed 2 tests, with 1 test skipped and 0 failures (0 unexpected) in 0.001 (0.002) seconds",
    "\t Executed 2 tests, with 2 tests skipped and 0 failures (0 unexpected) in 0.001 (0.002) seconds",
    "\t Executed 0 tests, with 0 failures (0 unexpected) in 0.000 (0.000) seconds",
  ],
  "Swift Testing": [
    "➜ Test a() skipped.\n✔ Test b() passed after 0.001 seconds.\n✔ Test run with 2 tests passed after 0.002 seconds.",
    "➜ Test a() skipped.\n✔ Suite A passed after 0.001 seconds.\n✔ Test run with 1 test in 1 suite passed after 0.002 seconds.",
    "✔ Test run with 0 tests passed after 0.001 seconds.",
  ],
  "dotnet test": [
    "Passed!  - Failed:     0, Passed:    15, Skipped:     0, Total:    15 - A.dll",
    "Skipped! - Failed:     0, Passed:     0, Skipped:     1, Total:     1, Duration: 44 ms",
    "No test matches the given testcase filter `Nope` in /app/A.dll",
    "Test summary: total: 2, failed: 0, succeeded: 0, skipped: 2, duration: 2.5s",
  ],
  RSpec: ["2 examples, 0 failures, 1 pending", "1 example, 0 failures, 1 pending", "0 examples, 0 failures"],
  minitest: [
    "2 runs, 0 assertions, 0 failures, 0 errors, 1 skips",
    "1 runs, 0 assertions, 0 failures, 0 errors, 1 skips",
  ],
  PHPUnit: [
    "Tests: 2, Assertions: 1, Skipped: 1.",
    "Tests: 1, Assertions: 0, Warnings: 1, Skipped: 1.",
    "No tests executed!",
  ],
  CTest: [
    "1/3 Test #1: aa .......   Passed    0.01 sec",
    "1/1 Test #2: skip .......***Skipped   0.01 sec\n100% tests passed, 0 tests failed out of 1",
    "No tests were found!!!",
  ],
  GoogleTest: ["[  PASSED  ] 1 test.", "[  PASSED  ] 0 tests.\n[  SKIPPED ] 1 test, listed below:"],
};

function idleIn(output: string, prefix = "") {
  const tally = new Tally();
  const take = tally.stream();
  for (const piece of `${output.replace(/^/gm, prefix)}\n`.replaceAll("\n", "\r\n").match(/[^]{1,7}/g) ?? [])
    take(piece);
  return tally.idleRunners;
}

describe.each(Object.entries(OUTPUTS))("%s", (runner, [passing, ...idle]) => {
  test.each(["", "@acme/web:test: ", "packages/web test: ", "[web]: ", "tests-1  | "])(
    "behind %j",
    (prefix) => {
      for (const output of idle) {
        expect([output, idleIn(output, prefix)]).toEqual([output, [runner]]);
        // One package with tests is enough, whatever its runner.
        expect([output, idleIn(`${passing}\n${output}`, prefix)]).toEqual([output, []]);
        expect([output, idleIn(`${output}\n${OUTPUTS.RSpec[0]}`, prefix)]).toEqual([output, []]);
      }
      expect(idleIn(`${OUTPUTS.RSpec[1]}\n${passing}`, prefix)).toEqual([]);
    },
  );
});

test.each([
  "",
  "OK",
  "ok",
  "3 skipped",
  "0 problems",
  "It prints: no tests to run",
  "Checked 0 files in 2ms",
])("%j is not from a test runner", (output) => expect(idleIn(output)).toEqual([]));

test("a run of no tests records nothing, and leaves earlier evidence alone", async () => {
  const { verify, states } = await project();
  await verify("AC1");
  const command = script('process.stderr.write("Tests:       2 skipped, 2 total")');
  expect(await verify("AC1,AC2", { command })).toMatchObject({
    ok: false,
    reason: expect.stringContaining("Jest ran no tests"),
  });
  expect(await states()).toEqual(["verified", "open"]);
});

test("a pass counts however much is printed after it", async () => {
  const { verify } = await project();
  const command = script('console.log("1 passing (1ms)\\n" + "noise\\n".repeat(90_000) + "0 passing (1ms)")');
  expect((await verify("AC1", { command })).ok).toBe(true);
});

test("Node's own runner, through npm test", { tags: "slow" }, async () => {
  const scripts = {
    test: "node --test --test-name-pattern=nope a.test.mjs",
    all: "node --test a.test.mjs",
    dots: "node --test --test-reporter=dot --test-name-pattern=nope a.test.mjs",
    allDots: "node --test --test-reporter=dot a.test.mjs",
  };
  const { verify } = await project({
    ...CODE,
    ...SPEC,
    "package.json": JSON.stringify({ scripts }),
    "a.test.mjs": 'import test from "node:test";\ntest("adds", () => {});\n',
  });
  expect((await verify("AC1", { command: ["npm", "test"] })).reason).toContain("ran no tests");
  expect((await verify("AC1", { command: ["npm", "run", "all"] })).ok).toBe(true);
  expect((await verify("AC1", { command: ["npm", "run", "-s", "dots"] })).reason).toContain(
    "--test-reporter=spec",
  );
  expect((await verify("AC1", { command: ["npm", "run", "-s", "allDots"] })).ok).toBe(true);
  const junit = [process.execPath, "--test", "--test-reporter=junit", "--test-reporter-destination=out.xml"];
  expect(
    (await verify("AC1", { command: [...junit, "--test-name-pattern=nope", "a.test.mjs"] })).reason,
  ).toContain("ran no tests");
  expect((await verify("AC1", { command: [...junit, "a.test.mjs"] })).ok).toBe(true);
});

test(
  "Go's own runner, which hides skips unless it is verbose",
  { tags: "slow", timeout: 180_000 },
  async ({ skip }) => {
    skip(spawnSync("go", ["version"]).status !== 0, "Go is not installed.");
    const { verify } = await project({
      ...CODE,
      ...SPEC,
      "go.mod": "module example\n",
      "a/a_test.go":
        'package a\nimport "testing"\nfunc TestAdds(t *testing.T) {}\nfunc TestSkips(t *testing.T) { t.Skip() }\n',
      "b/b.go": "package b\n",
    });
    const passes = async (name: string) =>
      (await verify("AC1", { command: ["go", "test", "-run", name, "./..."] })).ok;
    expect([await passes("Nope"), await passes("Skips"), await passes("Adds")]).toEqual([false, false, true]);
    for (const script of ["go vet ./... && go test -run Skips ./...", "go test -list . ./..."])
      await expect(verify("AC1", { command: ["sh", "-c", script] })).resolves.toMatchObject({ ok: false });
  },
);

test.each([
  ["./mvnw -q -pl api test -Dtest=A", ["Maven"]],
  ["gradlew.bat -q :app:testDebugUnitTest", ["Gradle"]],
  ["sh -c cd api && CI=1 uv run python3 -m pytest -qq > log", ["pytest"]],
  ["npx --no vitest run --reporter=tap", ["Vitest"]],
  ["php vendor/bin/pest", ["Pest"]],
  ["pnpm -s test", ["Jest"]],
  ["npm run lint", []],
  ["mvn -q compile", []],
  ["gradle assemble -x test", []],
  ["grep -q pytest requirements.txt", []],
  ["prettier --check jest.config.js", []],
])("%s starts %j", (command, runners) => {
  const scripts = new Map(
    Object.entries({ test: "npm run lint && yarn unit", unit: "jest", lint: "npm run lint" }),
  );
  expect(runnersStartedBy(command, scripts)).toEqual(runners);
});

test("a runner that prints no counts is judged by the reports of that run", async () => {
  const { verify, path } = await project();
  const REPORT = "app/build/test-results/test/TEST-A.xml";
  const SKIPPED =
    '<testcase name="b"><skipped/></testcase><system-out><![CDATA[<testcase name="c"/>]]></system-out>';
  const PASSED = `<testcase name="a" classname="A" time="0.0"/>${SKIPPED}`;
  async function outcome(printed: string, cases?: string) {
    const code = `const [, text, file, xml] = process.argv; console.log(text);
      if (xml) fs.mkdirSync(path.dirname(file), { recursive: true }), fs.writeFileSync(file, xml);`;
    const xml = cases === undefined ? "" : `<?xml version="1.0"?>\n<testsuite name="A">${cases}</testsuite>`;
    const { reason } = await verify("AC1", { command: script(code, `\n${printed}`, REPORT, xml) });
    if (xml) utimesSync(path(REPORT), 1, 1);
    return reason ?? "ok";
  }

  expect(await outcome("> Task :app:test")).toContain("Gradle printed no count");
  expect(await outcome("> Task :checkstyleTest\n> Task :test NO-SOURCE")).toContain("Gradle ran no tests");
  expect(await outcome("> Task :app:test", SKIPPED)).toContain("Gradle ran no tests");
  expect(await outcome("> Task :app:test UP-TO-DATE")).toContain("Gradle ran no tests");
  expect(await outcome("a script", SKIPPED)).toContain("only skipped tests");
  expect(await outcome("a linter", "")).toBe("ok");
  expect(await outcome("+ mvn -q test", "")).toContain("Maven ran no tests");
  expect(await outcome("> Task :lib:test NO-SOURCE\n> Task :app:test", PASSED)).toBe("ok");
  expect(await outcome("> Task :app:test UP-TO-DATE")).toBe("ok");
  expect(await outcome("> Task :lib:test UP-TO-DATE")).toContain("--rerun-tasks");
  expect(await outcome("+ mvn -q test")).toContain("leave out -q");
  expect((await verify("AC1", { command: PASS })).ok).toBe(true);
});
