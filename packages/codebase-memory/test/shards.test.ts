import { readdirSync } from "node:fs";
import { countTokens } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { project, repository } from "./support/project.js";

const SHOP = {
  "api/routes.ts":
    'import { z } from "zod";\nimport { save } from "../db/store";\nexport function post() { save(); }',
  "api/health.ts": 'import "../db/store";\nexport function ping() {}',
  "db/store.ts": "export function load() {}\nexport function save() { inner(); }\nfunction inner() {}",
  "test/api.test.ts": 'import { post } from "../api/routes";\npost();',
};

const MEMORY = ".agent/memory";

function written({ path, read }) {
  const files = [
    "CODEBASE_MAP.md",
    ...readdirSync(path(`${MEMORY}/modules`)).map((name) => `modules/${name}`),
  ];
  return Object.fromEntries(files.map((file) => [file, read(`${MEMORY}/${file}`)]));
}

test("graph summary has every file, and keeps the most connected symbols with their true counts", async () => {
  const { run } = await commandsOn(SHOP);
  const { files, symbols, calls } = (await run("graph summary", { top: 2 })).data;
  const [routes, store, test] = [1, 2, 3];

  expect(files.map(({ uses }) => uses)).toEqual([[store], [store], [], []]);
  expect(symbols).toMatchObject({
    total: 5,
    items: [
      { file: routes, qualifiedName: "post", callers: 1, callees: 1 },
      { file: store, qualifiedName: "save", callers: 1, callees: 1 },
    ],
  });
  expect(calls).toEqual([
    { file: routes, line: 3, from: 0, to: 1 },
    { file: test, line: 2, from: null, to: 0 },
  ]);
});

test("a shard has a folder's files, main symbols and neighbours, within its budget", async () => {
  const many = Array.from({ length: 150 }, (_, n) => [`gen/deep/handler_${n}.py`, `def handle_${n}(): ...`]);
  const { text, memory } = await commandsOn({ ...SHOP, ...Object.fromEntries(many) });

  expect(await text("map", { module: "db/" })).toMatchInlineSnapshot(`
    "# db/: 1 source file, 3 lines, 3 symbols
    Used by (files that do): api/ (2)

    ## Files (lines, main symbols)
    db/store.ts  3  save, load"
  `);
  expect(await text("map", { module: "api" })).toContain(
    "Depends on (files that do): db/ (2)\nImports from outside: zod",
  );
  const long = await text("map", { module: "deep", budget: 400 });
  expect(countTokens(long)).toBeLessThanOrEqual(400);
  expect(long).toMatch(/^# gen\/deep\/: 150 source files[^]*… \d+ more/);
  await expect(memory.shard("apo")).rejects.toMatchObject({
    code: "module_not_found",
    hint: "Near matches: api",
  });
});

test("the written map is the same in any clone and after an edit inside a function, and git sees it only if shared", async () => {
  const [first, second] = [
    await commandsOn(SHOP, repository),
    await project({ "db/store.ts": SHOP["db/store.ts"] }),
  ];
  await first.run("map write");
  expect(first.git("status", "--porcelain")).toBe("");

  await second.memory.index();
  second.write({
    ...SHOP,
    "db/store.ts": `\n\n${SHOP["db/store.ts"].replace("inner();", "\ninner();\ninner();")}`,
  });
  await second.memory.writeMap();
  expect(written(second)).toEqual(written(first));
  expect(written(first)["modules/db.md"]).toMatchInlineSnapshot(`
    "<!-- amk:map v1. Written by "amk map write"; edits are overwritten. -->

    # \`db/\`

    ## Used by

    - [\`api/\`](api.md)

    ## Files

    - \`db/store.ts\`: \`load\`, \`save\`
    "
  `);

  await first.run("map write", { share: true });
  await first.run("map write");
  expect(first.git("status", "--porcelain", "--untracked-files")).toMatch(
    /^\?\? \S+CODEBASE_MAP\.md\n(\?\? \S+modules\/\w+\.md\n){3}$/,
  );
});

test("map write --check fails on a stale map, and writing replaces only amk's own files", async () => {
  const { run, write, remove, read, memory } = await commandsOn({
    ...SHOP,
    "DB!/x.py": "x = 1",
    "認証/y.py": "y = 1",
  });
  expect(await memory.writeMap()).toMatchObject({ shards: 5, written: { length: 6 } });
  const map = `${MEMORY}/CODEBASE_MAP.md`;
  write({ [map]: read(map).replaceAll("\n", "\r\n"), [`${MEMORY}/modules/mine.md`]: "Mine" });
  expect(await run("map write", { check: true })).toMatchObject({ ok: true });

  remove("test");
  expect(await run("map write", { check: true })).toMatchObject({
    ok: false,
    text: expect.stringContaining("test.md"),
  });
  expect(await memory.writeMap()).toMatchObject({ removed: [`${MEMORY}/modules/test.md`] });
  expect(read(`${MEMORY}/modules/mine.md`)).toBe("Mine");

  write({ [map]: "# Another tool's map" });
  await expect(memory.writeMap()).rejects.toMatchObject({ code: "file_exists" });
});

test("graph --format draws modules, or a flat folder's files, and a name stays text", async () => {
  const odd = process.platform === "win32" ? "a]#b" : 'a"]<b>';
  const { text } = await commandsOn({
    ...SHOP,
    [`${odd}/x.ts`]: 'import "../db/store";',
    "db/pool.ts": 'import "./store";',
  });

  expect(await text("graph", { format: "dot", module: "db" })).toContain(
    '"db/pool.ts" -> "db/store.ts" [label=1];',
  );
  expect(await text("graph", { format: "dot" })).toContain(`${JSON.stringify(`${odd}/`)} -> "db/"`);
  const lines = (await text("graph", { format: "mermaid" }))
    .split("\n")
    .filter((line) => !line.includes("%%"));
  expect(lines).toEqual([
    "flowchart LR",
    expect.stringMatching(/^ {2}n0\["(\w|#\d+;)+\/"\]$/),
    '  n1["api/"]',
    '  n2["db/"]',
    "  n0 -->|1| n2",
    "  n1 -->|2| n2",
  ]);
  expect(await text("graph", { format: "mermaid", limit: 1 })).toContain("The 1 strongest of 2 arrows");
});
