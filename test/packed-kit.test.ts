import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { npm } from "./support/npm.js";
import { checkout } from "./support/run-amk.js";
import { scratchFolder, scratchRepository } from "./support/scratch.js";

const SQLITE_FALLBACK = "node_modules/@photostructure/sqlite";

test(
  "the packed kit, installed away from the checkout, indexes a repository and finds callers",
  { tags: "slow" },
  () => {
    const place = scratchFolder({ "package.json": "{}" });
    const packed = npm(checkout, "pack", "--ignore-scripts", "--silent", "--pack-destination", place.root);
    npm(place.root, "install", "--offline", "--omit=optional", "--no-audit", `./${packed.trim()}`);

    // The kit's one dependency, which npm would fetch.
    if (existsSync(join(checkout, SQLITE_FALLBACK))) {
      mkdirSync(dirname(place.path(SQLITE_FALLBACK)), { recursive: true });
      symlinkSync(realpathSync(join(checkout, SQLITE_FALLBACK)), place.path(SQLITE_FALLBACK), "junction");
    }

    // One file for each grammar, and the files that make the kit load its lazy chunks.
    const repository = scratchRepository({
      ".agentignore": "hidden.ts\n",
      ".agent/amk.json": '{ "version": 1 } // No settings yet.\n',
      "greet.ts": "export function greet() {}\n",
      "main.ts": 'import { greet } from "./greet";\n\nexport function main() {\n  greet();\n}\n',
      "hidden.ts": 'import { greet } from "./greet";\ngreet();\n',
      "view.tsx": 'import { greet } from "./greet";\nexport const View = () => <b>{greet()}</b>;\n',
      "legacy.js": Buffer.from("// café\nfunction old() {}\nold();\n", "latin1"),
      "app.py": "def start():\n    pass\n\nstart()\n",
      "run.go": "package main\n\nfunc run() {}\n\nfunc main() { run() }\n",
    });
    const amk = (...args: string[]) =>
      execFileSync(place.path("node_modules/.bin/amk"), args, {
        cwd: repository.root,
        encoding: "utf8",
        stdio: "pipe",
      });

    amk("index");
    expect(amk("callers", "greet")).toContain("main.ts:4");
    const { calls } = JSON.parse(amk("graph", "--json"));
    expect(calls.map(({ path, line, to }) => `${path}:${line} ${to.name}`).sort()).toEqual([
      "app.py:4 start",
      "legacy.js:3 old",
      "main.ts:4 greet",
      "run.go:5 run",
      "view.tsx:2 greet",
    ]);

    const clientInfo = { name: "test", version: "1" };
    const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
    const input = `${JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params })}\n`;
    const reply = execFileSync(place.path("node_modules/.bin/amk"), ["mcp"], { cwd: repository.root, input });
    expect(JSON.parse(String(reply)).result.serverInfo.name).toBe("amk");

    // The add-on is no part of the kit, which finds it once it is installed beside it.
    expect(readdirSync(place.path("node_modules/@amk/kit/dist/assets")).join()).not.toContain("ort-wasm");
    // A project's own copy is not beside it.
    repository.write({
      ".git/info/exclude": "node_modules\n",
      "node_modules/@amk/semantic-search/package.json": '{ "exports": { "./skill": "./skill.js" } }',
      "node_modules/@amk/semantic-search/skill.js": 'throw new Error("The project\'s code ran.");',
    });
    expect(() => amk("semantic", "status")).toThrow("npm install @amk/semantic-search");
    const addOn = place.path("node_modules/@amk/semantic-search");
    symlinkSync(join(checkout, "packages/semantic-search"), addOn, "junction");
    expect(amk("semantic", "status")).toContain("Search by meaning is off");
    expect(repository.git("status", "--porcelain")).toBe("");
  },
);
