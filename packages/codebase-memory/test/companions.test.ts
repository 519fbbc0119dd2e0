import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { history } from "./support/history.js";
import { open } from "./support/project.js";

const model = (fields: number, limit: number, comment = "") =>
  `${comment}export interface Feed {\n${Array.from({ length: fields }, (_, at) => `  f${at}: string;\n`).join("")}}\n\n` +
  `export function limit() {\n  return ${limit};\n}\n`;

/** The schema changes with each new field, and never with the limit. */
function commits() {
  return Array.from({ length: 8 }, (_, at) => [
    ["Add a field", { "old.ts": model(at + 1, at), "schema ü.sql": `-- ${at}\n`, ".env": `A=${at}\n` }],
    ["Raise the limit", { "old.ts": model(at + 1, at + 1) }],
  ])
    .flat()
    .concat([["Rename", { "old.ts": null, "model.ts": model(8, 8) }]]);
}

test("changed names a file that goes with this symbol and this kind of change, and with no other", async () => {
  const { memory, text, write, git } = await commandsOn(commits(), async (all) => {
    const folder = history(all);
    return { ...folder, memory: await open(folder.root) };
  });
  const named = async (files) => (write(files), (await memory.companions()).items.map(({ path }) => path));

  expect(await named({ "model.ts": model(9, 8) })).toEqual(["schema ü.sql"]);
  expect(await text("changed")).toContain(
    "Not changed, but usually is: schema ü.sql (in 7 of the last 7 commits that added to model.ts)",
  );
  expect(await named({ "model.ts": model(8, 9) })).toEqual([]);
  expect(await named({ "model.ts": model(8, 8, "// A feed.\n") })).toEqual([]);
  expect(await named({ "model.ts": model(9, 8), "schema ü.sql": "-- new\n" })).toEqual([]);

  // The cached commits of a history that was rewritten count no longer.
  git("reset", "--quiet", "--hard", "HEAD~13");
  expect(await named({ "old.ts": model(9, 2) })).toEqual([]);
});

test("companions stay silent where such rules have been wrong before", async () => {
  // Each pair of files changes together five times, and then apart.
  const pairs = Array.from({ length: 4 }, (_, pair) =>
    Array.from({ length: 7 }, (_, at) => [
      "Change",
      { [`a${pair}.txt`]: `${at}\n`, [at < 6 ? `b${pair}.txt` : "other.txt"]: `${pair} ${at}\n` },
    ]),
  );
  const { root, write } = history(pairs.flat().slice(0, -1));
  write({ "a3.txt": "new\n" });
  expect((await (await open(root)).companions()).total).toBe(0);
});
