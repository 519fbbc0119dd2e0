// Runs each page's commands in order, in a shell, and holds its `console` blocks to what they really print.
// `AMK_TEST_THOROUGH=1 npx vitest run test/manual -u` rewrites those blocks.
import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { fencesOf, promptsOf, rewriteFences } from "../support/markdown.js";
import { checkout } from "../support/run-amk.js";
import { scratchFolder, scratchRepository } from "../support/scratch.js";
import { PAGES } from "./pages.js";
import { PROJECT } from "./project.js";
import { READERS } from "./readers.js";

/** The day's work has its own test, and a benchmark's command is run to get its figure. */
const OTHERS = new Set(["docs/guide/a-days-work.md", "docs/benchmarks.md"]);
/** The release checks run these, against packed packages. */
const INSTALLS = /^np[mx] /;

const MANUAL = PAGES.filter(({ path }) => /^(README|docs\/)/.test(path) && !OTHERS.has(path)).filter(
  ({ text }) =>
    fencesOf(text).some(({ language, path }) => path || language === "sh" || language === "console"),
);

/** Ids are random, and dates and commits follow from the time. */
const withoutIds = (text: string) =>
  text.replace(
    /-\w{6}(?=[@.;:\s])|\d{4}-\d\d-\d\d( \d\d:\d\dZ)?|(?<=HEAD \(|against |Remembered as )\w+|^\w{10}(?= )/gm,
    "",
  );

const entryFor = (table: object | undefined, line: string) =>
  Object.entries(table ?? {}).find(([start]) => line.startsWith(start));

function terminalIn(root: string, more = {}) {
  const bin = scratchFolder({ amk: '#!/bin/sh\nexec node "$AMK_UNDER_TEST" "$@"\n' });
  chmodSync(bin.path("amk"), 0o755);
  // The reader uses an agent host, which init knows by its folder.
  const home = scratchFolder({ ".claude/settings.json": "{}" });
  const env = {
    ...process.env,
    PATH: bin.root + delimiter + process.env.PATH,
    AMK_UNDER_TEST: join(checkout, "packages/cli/dist/amk.js"),
    HOME: home.root,
    AMK_HOME: home.path("amk"),
    BROWSER: "none",
    GITHUB_ACTIONS: "",
    ...more,
  };
  return (line: string, expectedStatus = 0) => {
    const { status, stdout, stderr } = spawnSync("bash", ["-c", line], { cwd: root, env, encoding: "utf8" });
    expect(status, `${line}\n${stderr}${stdout}`).toBe(expectedStatus);
    // The project goes by its folder's name, which is random here.
    return (stderr + stdout).replaceAll(basename(root), "shop");
  };
}

function follow(reader) {
  const { root, write } = scratchRepository(PROJECT);
  const run = terminalIn(root, reader.env);
  const pending = { ...reader.before };
  let printed = "";

  async function type(written: string) {
    if (INSTALLS.test(written) || entryFor(reader.unrun, written)) return "";
    const [start, prepare] = entryFor(pending, written) ?? [];
    delete pending[start];
    await prepare?.({ run, write });

    const line = written.replace(/[^\s/]+/g, (word) => reader.fill?.[word]?.(printed) ?? word);
    const output = run(line, entryFor(reader.statuses, written)?.[1]);
    printed += output;
    return output;
  }

  /** Settings and policies are right if doctor has nothing to say of them. */
  function save(path: string, body: string) {
    write({ [path]: body });
    if (!path.endsWith(".json")) return;
    const policy = path === "policy.json" ? "AGENT_MEMORY_KIT_ORG_POLICY=$PWD/policy.json " : "";
    expect(run(`${policy}amk doctor`)).not.toMatch(/^(?:WARN|FAIL).*\.json|^amk:/m);
  }

  return async ({ language, path, body }) => {
    if (path) save(path, body);
    if (language === "sh") for (const line of body.match(/^\S(?:.*\\\n)*.*/gm)) await type(line);
    if (language !== "console") return undefined;

    let transcript = "";
    for (const prompt of promptsOf(body)) transcript += `${prompt}\n${await type(prompt.slice(2))}`;
    return transcript;
  };
}

const isOn = process.env.AMK_TEST_THOROUGH && process.platform !== "win32";

test.runIf(isOn).each(MANUAL)("the examples of $path run", { timeout: 600_000 }, async ({ path, text }) => {
  const page = await rewriteFences(text, follow(READERS[path] ?? {}));
  await expect(withoutIds(page) === withoutIds(text) ? text : page).toMatchFileSnapshot(join(checkout, path));
});
