import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, runAmk } from "./support/run-amk.js";
import { scratchFolder, scratchRepository } from "./support/scratch.js";

const skillWith = (command: string) => `
  import { skill as todos } from "amk-skill-todos/skill";
  export const skill = { ...todos, name: "other", operations: [{ ...todos.operations[0], name: "${command}" }] };`;

test("a skill loads if it is installed beside amk and the user has named it", { tags: "slow" }, async () => {
  const place = scratchFolder({
    "node_modules/@amk/kit/package.json": '{ "type": "module" }',
    "node_modules/@org/plain/package.json": '{ "type": "module", "exports": { "import": "./main.js" } }',
    "node_modules/@org/plain/main.js": skillWith("chores"),
    "node_modules/clash/package.json": '{ "type": "module", "main": "main.js" }',
    "node_modules/clash/main.js": skillWith("recall all"),
  });
  cpSync(join(checkout, "dist"), place.path("node_modules/@amk/kit/dist"), { recursive: true });
  cpSync(join(checkout, "examples/skill"), place.path("node_modules/amk-skill-todos"), { recursive: true });
  mkdirSync(place.path("node_modules/@photostructure"));
  symlinkSync(join(checkout, "packages/core"), place.path("node_modules/@amk/core"), "junction");
  const sqlite = "node_modules/@photostructure/sqlite";
  symlinkSync(join(checkout, sqlite), place.path(sqlite), "junction");

  const project = scratchRepository({
    "cart.js": "// TODO: round the total\n",
    ".gitignore": "node_modules\n",
    ".agent/skills.txt": "amk-skill-todos\n",
    "node_modules/planted/package.json": '{ "main": "main.js" }',
    "node_modules/planted/main.js": 'throw new Error("The project\'s code ran.");',
  });
  const entry = place.path("node_modules/@amk/kit/dist/amk.js");
  const home = { AMK_HOME: place.path("home") };
  const amk = (args: string[], env = {}) => runAmk(project.root, args, { entry, env: { ...home, ...env } });

  expect((await amk(["todos"])).stderr).toContain('There is no command "todos"');

  place.write({
    "home/skills.txt": Buffer.from("\ufeff# mine\r\namk-skill-todos\r\nplanted\r\n", "utf16le"),
  });
  expect(await amk(["todos"])).toEqual({
    status: 0,
    stdout: "cart.js:1  TODO: round the total\n",
    stderr: "",
  });
  expect((await amk(["nothing"])).stderr).toContain("planted is named, but not installed beside amk.");

  const { stdout, stderr } = await amk(["chores"], { AMK_SKILLS: "clash, ./cart.js, @org/plain" });
  expect(stdout).toContain("cart.js:1");
  expect(stderr).toContain('clash has a command "recall", and so has amk.');
  expect(stderr).toContain('"./cart.js" is not the name of a package.');

  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } };
  const input = [
    { id: 0, method: "initialize", params },
    { id: 1, method: "tools/list" },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const options = { cwd: project.root, env: { ...process.env, ...home }, input: input.join("") };
  expect(String(execFileSync(process.execPath, [entry, "mcp"], options))).toMatch(/"name":"todos\w*"/);
});
