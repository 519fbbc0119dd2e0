// Tells which test runners a command starts. A runner that is started but reports nothing gives no evidence.
import { join } from "node:path";
import { readSmallFile } from "@amk/core/project";
import * as v from "valibot";

const NODE_TEST = String.raw`(?:node|tsx)(?: \S+)*? --test(?: |$)`;
/** Under a filter, a file in which no test ran prints a dot too. */
const UNFILTERED_DOTS = String.raw`(?!.*--test-(?:name-pattern|skip-pattern|only)\b).*--test-reporter[= ]dot\b`;
export const NODE_DOTS = "Node's dot reporter";

/** How each runner is started, and how to make it report. The names are those of the readers. */
const RUNNERS: Record<string, [start: RegExp, fix?: string]> = {
  "node --test": [new RegExp(`^(?!${UNFILTERED_DOTS})${NODE_TEST}`), "add --test-reporter=spec"],
  [NODE_DOTS]: [new RegExp(`^(?=${UNFILTERED_DOTS})${NODE_TEST}`), "use --test-reporter=spec"],
  Vitest: [/^vitest(?: (?!bench)|$)/, "add --reporter=default"],
  Jest: [/^jest(?: |$)/, "add --reporters=default"],
  Mocha: [/^_?mocha(?: |$)/, "use --reporter spec"],
  Jasmine: [/^jasmine(?: |$)/],
  Karma: [/^karma (?:start|run)\b/, "add --reporters progress"],
  AVA: [/^ava(?: |$)/],
  Bun: [/^bun test(?: |$)/],
  Deno: [/^deno test(?: |$)/],
  Playwright: [/^playwright test(?: |$)/, "add --reporter=list"],
  pytest: [/^(?:pytest|py\.test)(?: |$)/],
  unittest: [/^(?:unittest|manage\.py test)(?: |$)/],
  "go test": [/^go test(?: |$)/],
  gotestsum: [/^gotestsum(?: |$)/],
  cargo: [/^cargo(?: \+\S+)? test(?: |$)/],
  nextest: [/^cargo(?: \+\S+)? nextest run\b/],
  Maven: [
    /^mvn[wd]?(?: \S+)*? (?:\w+:)?(?:test|integration-test|verify|package|install)(?: |$)/,
    "leave out -q",
  ],
  Gradle: [
    /^gradlew?(?: \S+)*?(?<! -x| --exclude-task) (?:\S*:)?(?:test|check|build|(?:test|integ|functional|unit|connected|jvm|js|e2e)\w*Test)(?: |$)/,
    "add --rerun-tasks, and leave its JUnit XML reports on",
  ],
  "dotnet test": [/^dotnet test(?: |$)/],
  RSpec: [/^rspec(?: |$)/, "add --format progress"],
  PHPUnit: [/^phpunit(?: |$)/],
  Pest: [/^(?:pest|artisan test)(?: |$)/],
  CTest: [/^ctest(?: |$)/, "leave out -Q"],
  XCTest: [/^swift test(?: |$)|^xcodebuild(?: \S+)*? test(?: |$)/, "leave out --parallel and -quiet"],
};

/** Words that start another program, which follows them. */
const WRAPPER = new RegExp(
  `^(?:${[
    String.raw`\w+=\S*|--?[\w-]*(?:=\S*)?|timeout \d\S*`,
    "env|cross-env|time|nice|exec|xvfb-run|c8|nyc|php|python[\\d.]*|(?:ba|z|da)?sh",
    "(?:npm|pnpm|yarn|bundle|composer) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm|hatch|coverage) run|npx|bunx|uvx|pnpm|yarn",
  ].join("|")}) `,
);
const SCRIPT = /^(?:npm|pnpm|yarn|bun(?= run))(?: -\S+)*(?: run(?:-script)?)?(?: -\S+)* (\S+)/;
/** How npm, yarn, bun and `sh -x` show a command that they run. */
const ECHO = /^[>$+] (.+)/;

const manifest = v.pipe(v.string(), v.parseJson(), v.object({ scripts: v.record(v.string(), v.string()) }));

export function scriptsIn(folder: string): Map<string, string> {
  const parsed = v.safeParse(manifest, readSmallFile(join(folder, "package.json"))?.replace(/^\ufeff/, ""));
  return new Map(parsed.success ? Object.entries(parsed.output.scripts) : []);
}

/** The runners that a line of shell starts, also through a package's `scripts`. */
export function runnersStartedBy(line: string, scripts: ReadonlyMap<string, string> = new Map()): string[] {
  return line.split(/[;&|()\n]+/).flatMap((part) => {
    let command = part.replace(/["']/g, "").replace(/\s+/g, " ").trim();
    for (;;) {
      // The program's folder and extension do not matter, as in `./vendor/bin/pest` or `gradlew.bat`.
      command = command.replace(/^[^\s=]*[/\\]/, "").replace(/^(\S+)\.(?:exe|cmd|bat)\b/, "$1");
      const name = SCRIPT.exec(command)?.[1]?.replace(/^t$/, "test") ?? "";
      const script = scripts.get(name);
      if (script !== undefined)
        return runnersStartedBy(script, new Map([...scripts].filter(([other]) => other !== name)));
      const runner = Object.entries(RUNNERS).find(([, [start]]) => start.test(command))?.[0];
      if (runner !== undefined) return [runner];
      if (!WRAPPER.test(command)) return [];
      command = command.replace(WRAPPER, "");
    }
  });
}

export function runnersEchoedBy(line: string): string[] {
  const command = ECHO.exec(line)?.[1];
  return command === undefined ? [] : runnersStartedBy(command);
}

export function fixFor(runner: string): string {
  return RUNNERS[runner]?.[1] ?? "let it print its usual summary";
}
