import { homedir } from "node:os";
import { join } from "node:path";
import { readSmallFile } from "@amk/core/project";
import * as v from "valibot";
import type { Reader } from "./reader.js";

const jsonEvent = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ Package: v.optional(v.string()), Output: v.string() }),
);

/**
 * Without `-v`, Go prints the same "ok" for a package whose tests were all skipped as for one whose tests passed. The
 * variable reaches a `go test` that make or a script starts. It hides the flags that `go env -w` saved, so they are kept.
 */
export function withGoVerbose(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...env, GOFLAGS: `${env.GOFLAGS || savedGoFlags(env)} -v`.trim() };
}

function savedGoFlags(env: NodeJS.ProcessEnv): string {
  const settings =
    { win32: env.APPDATA, darwin: join(homedir(), "Library/Application Support") }[
      String(process.platform)
    ] ??
    (env.XDG_CONFIG_HOME || join(homedir(), ".config"));
  return /^GOFLAGS=(.*)$/m.exec(readSmallFile(env.GOENV || join(settings, "go", "env")) ?? "")?.[1] ?? "";
}

/** What one package has printed before its closing "ok". */
interface Package {
  /** Whether each test passed. Only a verbose run names them. */
  tests: Map<string, boolean>;
  isEmpty: boolean;
}

const NO_TEST_FILES = /^\?\s+\S+\s+\[no test files\]$|^\S+\t+coverage: 0\.0% of statements$/;

export function goReader(): Reader {
  // Only `-json` mixes the lines of several packages, and it names the package on each.
  const open = new Map<string | undefined, Package>();
  let anyPassed: boolean | undefined;
  let isListing = false;

  function read(line: string, key?: string): boolean {
    const current = () => {
      const found = open.get(key) ?? { tests: new Map(), isEmpty: false };
      open.set(key, found);
      return found;
    };
    const [, result, name = ""] = /^--- (PASS|SKIP): (\S+) \([\d.]+s\)$/.exec(line) ?? [];
    // The command itself is read as a line too.
    isListing ||= /\bgo test\b.* --?(?:test\.)?list\b/.test(line);
    if (result) current().tests.set(name, result === "PASS");
    else if (line === "testing: warning: no tests to run") current().isEmpty = true;
    else if (/^ok\s+\S+\s+(?:[\d.]+s|\(cached\))(?:\s|$)/.test(line)) {
      anyPassed ||= !isListing && !line.includes("[no tests to run]") && hasPassed(current());
      open.delete(key);
    } else if (/^Benchmark\S*\s+\d+\s+[\d.]+ ns\/op/.test(line)) anyPassed = true;
    else if (NO_TEST_FILES.test(line)) anyPassed ??= false;
    else return false;
    return true;
  }

  return {
    runner: "go test",
    read(line) {
      const event = line.startsWith('{"Time":') ? v.safeParse(jsonEvent, line) : undefined;
      return event?.success ? read(event.output.Output.trim(), event.output.Package) : read(line);
    },
    // A test binary that is run by itself prints no closing "ok".
    anyPassed: () => anyPassed || (open.size > 0 ? [...open.values()].some(hasPassed) : anyPassed),
  };
}

/** gotestsum prints totals, and the name of each test that was skipped. */
export function gotestsumReader(): Reader {
  const parents = new Set<string>();
  let anyPassed: boolean | undefined;
  return {
    runner: "gotestsum",
    read(line) {
      const [, path, name] = /^=== SKIP: (\S+) (\S+) /.exec(line) ?? [];
      // Go passes a test whose subtests were all skipped, so the tests above a skipped one do not count.
      const parts = name?.split("/") ?? [];
      for (let depth = 1; depth < parts.length; depth++)
        parents.add(`${path} ${parts.slice(0, depth).join("/")}`);
      const [, total, skips = 0] =
        /^DONE (?:\d+ runs, )?(\d+) tests?(?:, (\d+) skipped)?.* in \S+s$/.exec(line) ?? [];
      if (total === undefined) return name !== undefined;
      anyPassed ||= Number(total) > Number(skips) + parents.size;
      parents.clear();
      return true;
    },
    anyPassed: () => anyPassed,
  };
}

function hasPassed({ tests, isEmpty }: Package): boolean {
  // Go passes a test whose subtests were all skipped, so only tests without subtests count.
  const parents = new Set([...tests.keys()].map((name) => name.replace(/\/?[^/]*$/, "")));
  return !isEmpty && (tests.size === 0 || [...tests].some(([name, isPass]) => isPass && !parents.has(name)));
}
