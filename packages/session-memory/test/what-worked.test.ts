import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "@amk/core/sqlite";
import { describe, expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { commands, onDisk, open, onPostgres, SCRUBBED, STORE, TOKEN } from "./support.js";

type Run = [command: string, status: number, output?: string, more?: object];

const runIn =
  (memory, session: string) =>
  async (...runs: Run[]) => {
    let offers = [];
    for (const [command, status, output, more] of runs)
      offers = await memory.handle({ type: "after-command", session, command, status, output, ...more });
    return offers.map(({ text }) => text).join("\n");
  };

/** What a later conversation is told when it meets `again`. */
async function told(history: Run[], again = history[0]) {
  const memory = await open();
  await runIn(memory, "first")(...history);
  return runIn(memory, "later")(again);
}

const NO_DATABASE =
  "> vitest\n\nError: connect ECONNREFUSED 127.0.0.1:5432\n    at TCP.done (node:net:1555:16)";
const MENDED: Run[] = [
  ["npm test", 1, NO_DATABASE],
  ["docker compose up -d db", 0],
  ["npm test", 0, "3 passed"],
];

describe("an error that comes again", () => {
  test("gets what changed before the success, once in each conversation", async () => {
    const { root } = scratchRepository({ "config.js": "a", "other.js": "a" });
    const memory = await open({ root });
    const run = runIn(memory, "first");
    writeFileSync(join(root, "other.js"), "changed before the failure");
    await run(
      MENDED[0],
      ["npm cache verify", 0],
      MENDED[0],
      ["cat config.js", 0],
      ["docker start db", 1],
      MENDED[1],
    );
    writeFileSync(join(root, "config.js"), "b");
    await run(["npm test", 0, "", { files: [join(root, ".env")] }]);

    const later = runIn(memory, "later");
    expect((await later(["npx vitest", 1, NO_DATABASE])).split("\n")[2]).toMatch(
      /: "npm test" passed after running "docker compose up -d db" and changes to ".env", "config.js".$/,
    );
    expect(await later(MENDED[0])).toBe("");
    expect(await later(["npm test", 1, NO_DATABASE.replace("5432", "6379")])).toBe("");
  });

  test.each([
    [
      "npm install",
      "npm error code ERESOLVE\nnpm error ERESOLVE unable to resolve dependency tree",
      "npm i --legacy-peer-deps",
    ],
    ["pytest -q", "bash: line 1: pytest: command not found", "uv run pytest -q"],
    ["python app.py", "sh: 1: python: not found", "python3 app.py"],
    ["npm run tests", 'npm error Missing script: "tests"', "npm run test:unit"],
    [
      "npm run build",
      "FATAL ERROR: Reached heap limit",
      "NODE_OPTIONS=--max-old-space-size=8192 npm run build",
    ],
  ])("gets the spelling of %s that passed", async (command, output, instead) => {
    expect(
      await told([
        [command, 1, output],
        [instead, 0],
      ]),
    ).toContain(`passed as "${instead}"`);
  });

  test.each([
    [
      "src/a.ts(3,5): error TS2307: Cannot find module 'zod'",
      "lib/b.ts(9,1): error TS2307: Cannot find module 'zod'",
    ],
    ["Error: ENOENT: open '/home/a/app/.env'", "\u001b[31mError: ENOENT: open '/tmp/copy/.env'\u001b[0m\r\n"],
    [
      "E   ModuleNotFoundError: No module named 'yaml'",
      "Traceback\n  raise Error(x)\nModuleNotFoundError: No module named 'yaml'",
    ],
    ["2026-03-14T09:30:00Z fatal: no lock after 31ms", "2027-01-02T10:00:07Z fatal: no lock after 2.5s"],
  ])("is known in another place and time: %s", async (first, again) => {
    expect(
      await told(
        [
          ["make", 2, first],
          ["./mend.sh", 0],
          ["make", 0],
        ],
        ["make", 2, again],
      ),
    ).toContain("mend.sh");
  });

  test("is seen through a pipe that hides the exit code", async () => {
    const piped = MENDED.map(([command, , output]): Run => [`${command} 2>&1 | tail -20`, 0, output]);
    expect(await told(piped)).toContain('after running "docker compose up -d db"');
  });

  test.each<[string, Run]>([
    ["fewer tests", ["npm test -- src/a.test.ts", 0]],
    ["a filter", ["npm test -- --grep=login", 0]],
    ["another task", ["npm run lint", 0]],
    ["another package", ["cd web && npm test", 0]],
    ["the help", ["npm test --help", 0]],
    ["a hidden result", ["npm test > /dev/null || true", 0]],
  ])("is not taken as mended by %s", async (_, run) => {
    expect(await told([MENDED[0], MENDED[1], run])).toBe("");
  });

  test("is not taken as mended when tail has cut the error off", async () => {
    const history = (end: string): Run[] => [
      ["make", 2, NO_DATABASE],
      MENDED[1],
      ["make 2>&1 | tail -2", 0, end],
    ];
    expect(await told(history("  code: 'E_DB'\n}"))).toBe("");
    expect(await told(history("dist/app.js\nbuilt in 2s"))).toContain("docker");
  });

  test("gets nothing when nothing changed, or when only an assertion's words are the same", async () => {
    expect(await told([MENDED[0], MENDED[2]])).toBe("");
    const failing = (name: string): Run => [
      "npm test",
      1,
      `FAIL ${name}\nAssertionError: expected false to be true`,
    ];
    const history = [failing("cart > adds"), MENDED[1], MENDED[2]];
    expect(await told(history, failing("login > expires"))).toBe("");
    expect(await told(history)).toContain("docker");
  });
});

test("a brief gives the commands that last passed for the task's part of the project", async () => {
  const { root } = scratchFolder({
    "web/package.json": "{}",
    "api/pyproject.toml": "",
    "api/app/cart.py": "",
  });
  const memory = await open({ root, path: ":memory:" });
  const run = runIn(memory, "s");
  await run(
    ["cd api && source .venv/bin/activate && pytest -q 2>&1 | tail -5", 0, "4 passed"],
    ["pytest tests/test_mail.py", 0, "", { folder: "api" }],
    ["pytest --cov", 4, "error: no such option", { folder: "api" }],
    ["cd web && pnpm test", 0, "", { folder: join(root, "web") }],
    ["pnpm --filter web build", 0],
    ["pnpm --filter web build", 1, "Error: out of memory"],
  );
  const brief = async (path: string) =>
    (await memory.brief({ task: "mend it", code: [{ path, line: 1 }] })).flatMap(({ text, details }) => [
      text,
      ...details,
    ]);
  expect(await brief("api/app/cart.py")).toEqual([
    'last tested with "source .venv/bin/activate && pytest -q" in "api"',
  ]);
  expect(await brief("web/src/cart.ts")).toEqual([
    'last tested with "pnpm test" in "web"',
    'last built with "pnpm --filter web build"',
    expect.stringMatching(/^it failed on .*out of memory/),
  ]);
});

describe("what is kept of commands", () => {
  const exported = async (memory) => {
    const lines: string[] = [];
    for await (const line of memory.export()) lines.push(line);
    return lines;
  };

  test("has no secret, no file's content and no other output, and forget erases it", async () => {
    const { root } = scratchRepository({ "a.js": "" });
    const memory = await open({ root });
    await runIn(memory, "s/subagent")(
      [`deploy --token ${TOKEN}`, 1, `bystander\nError: ${TOKEN} is refused by zanzibar`],
      ["cat > notes.txt <<'EOF'\nheredocument\nEOF", 0],
      ["cat log", 1, "Error: filecontent"],
      ...MENDED,
    );
    expect(await onDisk(root)).toContain("zanzibar");
    expect(await onDisk(root)).not.toMatch(new RegExp(`${TOKEN}|bystander|heredocument|filecontent`, "i"));
    const before = await exported(memory);

    const preview = await commands(root).run("forget", { text: "Zanzibar" });
    expect(preview.text).toMatch(/command "deploy.*\nThis would erase 1 shell command/);
    expect(await memory.forget({ text: "Zanzibar" })).toMatchObject({ commands: 1, ...SCRUBBED });
    await memory.forget({ ids: [JSON.parse(before[5]).id] });
    expect(await onDisk(root)).not.toMatch(/zanzibar|compose up/);

    writeFileSync(join(root, "export.jsonl"), before.join("\n"));
    const paths = [join(root, "export.jsonl")];
    expect(await memory.import({ paths })).toMatchObject({ added: 0, present: 4, forgotten: 2 });
    const other = await open();
    expect(await other.import({ paths })).toMatchObject({ added: 6, brokenLines: 0 });
    expect(await runIn(other, "later")(MENDED[0])).toContain("docker");
    expect(await other.prune({ maxTurns: 0 })).toEqual({ total: 0, commands: 7 });
    expect(await memory.forget({ session: "s" })).toMatchObject({ commands: 4 });
  });

  test.skipIf(onPostgres)(
    "is merged in from another store of the project, and salvaged from a store's file",
    async () => {
      const { root, path } = scratchRepository({ "a.js": "" });
      const main = await open({ root });
      await main.remember("The store is in use.");
      await main.close();
      const stray = await open({ path: path(".agent/memory/session/sessions.db") });
      await runIn(stray, "s")(...MENDED);
      await stray.close();
      expect(await runIn(await open({ root }), "later")(MENDED[0])).toContain("docker");

      const other = await open();
      expect(await other.import({ paths: [path(STORE)] })).toMatchObject({ added: 5, brokenLines: 0 });
      expect(await runIn(other, "next")(MENDED[0])).toContain("docker");
    },
  );

  test("follows the switches, and stays in its namespace", async () => {
    const path = join(scratchFolder({}).root, "store.db");
    const silent = await open({ path, settings: { inject: false } });
    expect(await runIn(silent, "s")(...MENDED, MENDED[0])).toBe("");
    const blind = await open({ path, settings: { capture: false } });
    expect(await runIn(blind, "t")(MENDED[0])).toContain("docker");
    expect(await exported(blind)).toHaveLength(5);
    expect(await runIn(await open({ path, namespace: "other" }), "t")(MENDED[0])).toBe("");
  });
});

test.skipIf(onPostgres).each([0, 1, 2])(
  "a fix is kept although the store is locked from step %i on",
  async (step) => {
    const project = scratchRepository();
    const memory = await open({ root: project.root });
    await memory.remember("The store exists.");
    const run = runIn(memory, "first");
    await run(...MENDED.slice(0, step));
    const holder = openDatabase(project.path(STORE));
    holder.exec("BEGIN IMMEDIATE");
    await run(...MENDED.slice(step));
    holder.rollBack();
    holder.close();
    expect(await runIn(memory, "later")(MENDED[0])).toContain(
      'passed after running "docker compose up -d db"',
    );
  },
);
