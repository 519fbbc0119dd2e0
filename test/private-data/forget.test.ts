import { readdirSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runAmk } from "../support/run-amk.js";
import { scratchFolder, scratchRepository } from "../support/scratch.js";
import { amk, filesHolding, open, textsIn } from "./support.js";

/** A project whose store was set aside by a restore. */
async function restored(fill: (root: string) => Promise<unknown>) {
  const app = scratchRepository({
    "a.js": "export const a = 1;\n",
    ".agent/amk.json": '{"notes":{"research":true}}',
  });
  app.write({ "a.js": "export const a = 2;\n" });
  await fill(app.root);
  const archive = scratchFolder().path("backup.tar.gz");
  await amk(app.root, "backup", archive);
  await amk(app.root, "restore", archive, "--yes");
  const aside = `.git/amk/replaced/${readdirSync(app.path(".git/amk/replaced"))[0]}`;
  return { ...app, aside };
}

test("forgetting a phrase erases it from every private file that amk made, and leaves the words around it", async () => {
  const app = await restored(async (root) => {
    await amk(root, "remember", 'Project "Zebra" launches in May');
    await amk(root, "remember", "Staging has seven replicas");
    await amk(root, "recap", "record", "--summary", 'Renamed it for project\n"ZEBRA" today');
    await amk(root, "recap", "quiz", "--topic", 'project "zebra"', "--result", "understood");
    await amk(root, "notes", "plan", 'Look for project "Zebra" first');
  });
  app.write({ [`${app.aside}/specs/launch/SPEC.md`]: '# Launch\r\n\r\nFor project "Zebra".\r\n' });
  await amk(app.root, "view", "--no-open");

  const preview = await runAmk(app.root, ["forget", "--text", 'project "zebra"']);
  expect(preview.status).toBe(3);
  expect(preview.stdout).toContain("1 entry and the words in 5 other files");
  await amk(app.root, "forget", "--text", 'project "zebra"', "--yes");

  expect(filesHolding(app.root, "zebra")).toEqual([]);
  expect(await textsIn(app.root)).toEqual(["Staging has seven replicas"]);
  expect(filesHolding(app.path(app.aside), "seven replicas")).toEqual(["session-store/sessions.db"]);
  expect(await amk(app.root, "recap", "show")).toContain("today");
});

test("forgetting an entry or a signal by its id reaches the stores that were set aside", async () => {
  const ids = {};
  const app = await restored(async (root) => {
    ids.fact = JSON.parse(await amk(root, "remember", "The zebra is ill", "--json")).id;
    ids.signal = JSON.parse(await amk(root, "signal", "send", "Feed the zebra", "--json")).id;
  });
  await amk(app.root, "forget", ids.fact, "--yes");
  await amk(app.root, "signal", "forget", ids.signal, "--yes");
  expect(filesHolding(app.root, "zebra")).toEqual([]);
});

test("a copy that cannot be searched is named, and the command fails", async () => {
  const app = await restored((root) => amk(root, "remember", "The zebra is ill"));
  writeFileSync(app.path(`${app.aside}/session-store/sessions.db`), "The zebra is ill. ".repeat(300));
  const { status, stderr } = await runAmk(app.root, ["forget", "--text", "zebra", "--yes"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${app.aside}/session-store/sessions.db`)]);
  expect(await textsIn(app.root)).toEqual([]);
});

test("a restore brings back what was lost, but not what was forgotten, nor a signal that was acknowledged", async () => {
  const [app, archive] = [scratchRepository(), scratchFolder().path("backup.tar.gz")];
  await amk(app.root, "remember", "The zebra is ill");
  await amk(app.root, "remember", "Staging has seven replicas");
  await amk(app.root, "signal", "send", "Deploy it");
  await amk(app.root, "backup", archive);
  await amk(app.root, "forget", "--text", "zebra", "--yes");
  const { id, lease } = JSON.parse(await amk(app.root, "signal", "claim", "--json"));
  await amk(app.root, "signal", "ack", id, "--lease", lease);

  await amk(app.root, "restore", archive, "--yes");
  expect(filesHolding(app.root, "zebra")).toEqual([]);
  expect(await textsIn(app.root)).toEqual(["Staging has seven replicas"]);
  expect(JSON.parse(await amk(app.root, "signal", "claim", "--json"))).toEqual({ claimed: false });
});

test("a restore keeps keys and metadata, and brings back nothing of a namespace that was erased", async () => {
  const [app, archive] = [scratchRepository(), scratchFolder().path("backup.tar.gz")];
  const memory = await open({ root: app.root });
  await memory.remember("Seven replicas", { key: "replicas", metadata: { count: 7 } });
  await (await memory.handOffs()).signals.send("Feed the zebra", { namespace: "zebra" });
  await amk(app.root, "backup", archive);
  await memory.eraseNamespace("zebra");
  await memory.close();

  await amk(app.root, "restore", archive, "--yes");
  expect(filesHolding(app.root, "zebra")).toEqual([]);
  const { items } = await (await open({ root: app.root })).list({ metadata: { count: 7 } });
  expect(items).toMatchObject([{ key: "replicas" }]);
});
