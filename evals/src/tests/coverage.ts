// Runs each test file alone under its language's coverage tool, and reports the lines of functions that ran.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import * as v from "valibot";
import { execute, type Command } from "../support/execute.js";

/** A line inside a function, and whether the function ran. */
export interface Probe {
  path: string;
  line: number;
  ran: boolean;
}

export interface CoverageTool {
  /** Matches the paths of test files. */
  tests: RegExp;
  /** `undefined` if the file could not be run. */
  measure(root: string, test: string, scratch: string): Probe[] | undefined;
}

const TIMEOUT_MS = 300_000;

/** A failing test still covers what it ran, so only the report counts. */
function reportOf(report: string, ...commands: Command[]): string | undefined {
  rmSync(report, { force: true });
  for (const { program, args, cwd, env } of commands)
    spawnSync(program, args, { cwd, env: { ...process.env, ...env }, stdio: "ignore", timeout: TIMEOUT_MS });
  return existsSync(report) ? readFileSync(report, "utf8") : undefined;
}

const lines = v.array(v.number());
const RegionSchema = v.object({ executed_lines: lines, missing_lines: lines });
const PythonSchema = v.object({
  files: v.record(v.string(), v.object({ functions: v.record(v.string(), RegionSchema) })),
});

const pytest: CoverageTool = {
  tests: /(^|\/)test_[^/]*\.py$/,
  measure(root, test, scratch) {
    const [report, data] = [join(scratch, "coverage.json"), join(scratch, "coverage.data")];
    const settings = join(scratch, "coverage.ini");
    const python = (...args: string[]) => ({
      program: "python",
      args,
      cwd: root,
      env: { COVERAGE_FILE: data },
    });
    const coverage = (action: string, ...args: string[]) =>
      python("-m", "coverage", action, `--rcfile=${settings}`, ...args);
    // A test may run the program in a process of its own.
    writeFileSync(settings, `[run]\npatch = subprocess\nsource = ${root}\n`);
    rmSync(data, { force: true });
    const text = reportOf(
      report,
      coverage("run", "-m", "pytest", "-o", "addopts=", test),
      coverage("combine"),
      coverage("json", "--ignore-errors", "-o", report),
    );
    if (text === undefined) return undefined;
    return Object.entries(v.parse(PythonSchema, JSON.parse(text)).files).flatMap(([path, { functions }]) =>
      Object.entries(functions).flatMap(([name, { executed_lines: executed, missing_lines: missing }]) => {
        const line = executed[0] ?? missing[0];
        return name === "" || line === undefined ? [] : { path, line, ran: executed.length > 0 };
      }),
    );
  },
};

const IstanbulSchema = v.record(
  v.string(),
  v.object({
    fnMap: v.record(v.string(), v.object({ loc: v.object({ start: v.object({ line: v.number() }) }) })),
    f: v.record(v.string(), v.number()),
  }),
);

const vitest: CoverageTool = {
  tests: /\.(test|spec)\.[cm]?[jt]sx?$/,
  measure(root, test, scratch) {
    const folder = join(scratch, "coverage");
    const settings = [
      "enabled",
      "provider=istanbul",
      "reporter=json",
      "reportOnFailure",
      `reportsDirectory=${folder}`,
    ];
    const text = reportOf(join(folder, "coverage-final.json"), {
      program: join(root, "node_modules/.bin/vitest"),
      args: [
        "run",
        join(root, test),
        "--typecheck.enabled=false",
        ...settings.map((each) => `--coverage.${each}`),
      ],
      cwd: root,
    });
    if (text === undefined) return undefined;
    return Object.entries(v.parse(IstanbulSchema, JSON.parse(text))).flatMap(([file, { fnMap, f }]) =>
      Object.entries(fnMap).map(([id, { loc }]) => ({
        path: relative(root, file),
        line: loc.start.line,
        ran: (f[id] ?? 0) > 0,
      })),
    );
  },
};

const go: CoverageTool = {
  tests: /_test\.go$/,
  measure(root, test, scratch) {
    const module = execute({ program: "go", args: ["list", "-m"], cwd: root }).trim();
    const declared = readFileSync(join(root, test), "utf8").matchAll(/^func ((?:Test|Example|Fuzz)\w*)\(/gm);
    const names = [...declared].map(([, name]) => name).filter((name) => name !== "TestMain");
    if (names.length === 0) return undefined;

    const folder = join(root, dirname(test));
    const program = join(scratch, `${dirname(test).replaceAll("/", "+")}.test`);
    if (!existsSync(program))
      spawnSync("go", ["test", "-c", "-vet=off", `-coverpkg=${module}/...`, "-o", program], { cwd: folder });
    const report = join(scratch, `${basename(test)}.out`);
    rmSync(report, { force: true });
    const args = [`-test.run=^(${names.join("|")})$`, `-test.coverprofile=${report}`];
    const options = { cwd: folder, encoding: "utf8", timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 } as const;
    const { stdout } = spawnSync(program, ["-test.v", ...args], options);
    // Tests that all skip themselves, for want of a database, show nothing of what they would run.
    if (!existsSync(report) || !/^--- (PASS|FAIL)/m.test(stdout)) return undefined;
    const text = readFileSync(report, "utf8");
    return [...text.matchAll(/^(.+):(\d+)\.\d+,\S+ \d+ (\d+)$/gm)].map(([, file = "", line, count]) => ({
      path: file.slice(module.length + 1),
      line: Number(line),
      ran: count !== "0",
    }));
  },
};

export const COVERAGE_TOOLS = { pytest, vitest, go };
