import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { openDatabase } from "@amk/core/sqlite";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { AMK_MCP, INITIALIZE, message, SAMPLE_SERVER, start } from "./connect.js";

const CODE = { "a.ts": "function greet() {}\ngreet();\n" };
const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 20 });

test("every line on stdout is a protocol message, through a first build, failures and debug logging", async () => {
  const server = start(scratchRepository(CODE).root, AMK_MCP, { AMK_DEBUG: "1", DEBUG: "*" });
  server.child.stdin.write(`${INITIALIZE}not JSON\n${message({ method: "notifications/initialized" })}`);
  server.call(1, "codebase_callers", { symbol: "greet" });
  server.call(2, "codebase_def", { symbol: 7 });
  server.call(3, "no_such_tool");
  await until(() => server.lines.filter((line) => line.includes('"id":')).length === 4);
  server.child.stdin.end();
  expect(await server.status).toBe(0);

  const messages = server.lines.map((line) => JSON.parse(line));
  expect(messages.filter(({ jsonrpc }) => jsonrpc !== "2.0")).toEqual([]);
  expect(messages.find(({ id }) => id === 1).result.content[0].text).toContain("a.ts:2");
  expect(messages.find(({ id }) => id === 2).result.isError).toBe(true);
  expect(messages.find(({ id }) => id === 3).error.code).toBe(-32602);
});

describe("the server exits", () => {
  test("when its input is closed from the start, having answered a handshake that was already there", async () => {
    const { root } = scratchRepository();
    const [silent, brief] = [start(root, AMK_MCP), start(root, AMK_MCP)];
    silent.child.stdin.end();
    brief.child.stdin.end(INITIALIZE);
    expect(await Promise.all([silent.status, brief.status])).toEqual([0, 0]);
    await until(() => brief.lines.length > 0);
    expect(JSON.parse(brief.lines[0]).result.serverInfo.name).toBe("amk");
    expect(silent.lines).toEqual([]);
  });

  test("when its input closes during a request that would go on waiting", { tags: "slow" }, async () => {
    const project = scratchRepository(CODE);
    await runAmk(project.root, ["index"]);
    project.write({ "b.ts": "function other() {}\n" });
    const folder = project.path(".agent/memory/graph");
    const neighbour = openDatabase(
      `${folder}/${readdirSync(folder).find((name) => /\.(db|sqlite)$/.test(name))}`,
    );
    onTestFinished(() => neighbour.close());
    neighbour.exec("BEGIN IMMEDIATE");

    const server = start(project.root, AMK_MCP);
    server.child.stdin.write(INITIALIZE);
    server.call(1, "codebase_def", { symbol: "other" });
    await until(() => server.lines.some((line) => line.includes("Waiting for another amk")));
    server.child.stdin.end();
    expect(await server.status).toBe(0);

    neighbour.exec("ROLLBACK");
    expect((await runAmk(project.root, ["def", "other"])).stdout).toContain("b.ts:1");
  });

  test("when nobody reads its output, and closes its engines first", async () => {
    const server = start(scratchFolder().root, SAMPLE_SERVER);
    server.child.stdin.write(INITIALIZE);
    await until(() => server.lines.length > 0);
    server.child.stdout.destroy();
    server.call(1, "demo_add");
    expect(await server.status).toBe(0);
    await until(() => server.log().includes("closed demo"));
  });

  test("when its parent is killed, even though another process holds its input open", async () => {
    // The parent hands its pipes down. The fourth keeps the input open: Node closes a dead child's stdin.
    const script = `const { pid } = require("node:child_process").spawn(process.execPath, process.argv.slice(1), { stdio: [3, 1, "ignore"] });
      console.error(pid);`;
    const parent = spawn(process.execPath, ["-e", script, ...AMK_MCP], {
      cwd: scratchRepository().root,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    const pid = Number(String(await once(parent.stderr, "data")));
    let hasExited = false;
    onTestFinished(() => {
      if (!hasExited) process.kill(pid, "SIGKILL");
    });

    parent.stdio[3].write(INITIALIZE);
    await once(parent.stdout, "readable");
    // The output ends only when every process that has it, and so any child of the server, is gone.
    const output = text(parent.stdout);
    parent.kill("SIGKILL");
    expect(await output).toContain("serverInfo");
    hasExited = true;
  });
});
