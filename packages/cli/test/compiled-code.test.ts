import { existsSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, kitEntry, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project, send, userWith } from "./project.js";

const CACHE = "amk/cache/hooks";

test("a command gives the same answer after its cached code is overwritten in the middle", async () => {
  const app = project();
  await app.amk("spec list");
  const answer = await app.amk("spec list");
  const [file] = readdirSync(app.home.path(CACHE)).map((name) => app.home.path(`${CACHE}/${name}`));
  const bytes = readFileSync(file);
  expect(bytes.length).toBeGreaterThan(100_000);
  writeFileSync(file, bytes.fill("x", bytes.length >> 1, bytes.length - 100));
  expect(await app.amk("spec list")).toEqual(answer);
});

test("the code of installs that have long gone unused makes way, and no other file does", async () => {
  const names = ["hook-00000001-v20.19.0-x64", "hook-00000002-v22.16.0-x64.77.1234", "mine.txt"];
  const app = project({}, Object.fromEntries(names.map((name) => [`${CACHE}/${name}`, ""])));
  const files = names.map((name) => app.home.path(`${CACHE}/${name}`));
  for (const [age, file] of files.entries()) {
    truncateSync(file, 70_000_000);
    utimesSync(file, 1_000 - age, 1_000 - age);
  }
  await app.amk("spec list");
  expect(files.map((file) => existsSync(file))).toEqual([true, false, true]);
});

test("with an empty HOME, no code is kept in the project", async () => {
  const app = project();
  const env = { ...app.env, AMK_HOME: "", XDG_DATA_HOME: "", LOCALAPPDATA: "", HOME: "" };
  expect((await runAmk(app.root, ["spec", "list"], { env })).status).toBe(0);
  expect(app.status()).toBe("");
});

test("a server keeps its code only if it serves a project", async () => {
  const app = project();
  const serveIn = (folder: string) =>
    send([process.execPath, kitEntry, "mcp"], "", folder, userWith(app.home.root));
  expect((await serveIn(scratchFolder().root)).status).toBe(0);
  expect(readdirSync(app.home.root)).toEqual([]);
  await serveIn(app.root);
  expect(readdirSync(app.home.path(CACHE))).toHaveLength(1);
});

// After a program has asked for a pipe's status, Node stops following links while it resolves a module.
test("a server starts on pipes from separate packages that are linked, as pnpm's are", async () => {
  const app = project();
  const command = [process.execPath, join(checkout, "packages/cli/dist/amk.js"), "mcp"];
  const { stdout, stderr } = await send(
    command,
    '{"jsonrpc":"2.0","id":1,"method":"ping"}\n',
    app.root,
    app.env,
  );
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({ id: 1, result: {} });
});
