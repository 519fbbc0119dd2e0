import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { kitEntry } from "../../../test/support/run-amk.js";

export const AMK_MCP = [kitEntry, "mcp"];
export const SAMPLE_SERVER = [fileURLToPath(new URL("sample-server.js", import.meta.url))];

/** The official client, connected to a real subprocess. */
export async function connect(cwd: string, args: string[], { mode = "legacy", env = {} } = {}) {
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, env, stderr: "pipe" });
  let log = "";
  transport.stderr.on("data", (chunk) => (log += chunk));
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(transport);
  onTestFinished(() => client.close());

  async function call(name: string, input = {}, options = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input }, options);
    return { text: content.map(({ text }) => text).join("\n"), isError };
  }
  const toolNames = async () => (await client.listTools()).tools.map(({ name }) => name);
  return { client, call, toolNames, log: () => log };
}

export const message = (fields: object) => `${JSON.stringify({ jsonrpc: "2.0", ...fields })}\n`;

export const INITIALIZE = message({
  id: 0,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
});

/** A server spoken to line by line, for tests of the process itself. */
export function start(cwd: string, args: string[], env = {}) {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { ...process.env, CLAUDE_PROJECT_DIR: "", ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const lines: string[] = [];
  let log = "";
  createInterface(child.stdout).on("line", (line) => lines.push(line));
  child.stderr.on("data", (chunk) => (log += chunk));

  const call = (id: number, name: string, input = {}) =>
    child.stdin.write(
      message({ id, method: "tools/call", params: { name, arguments: input, _meta: { progressToken: id } } }),
    );
  const status = once(child, "exit").then(([code]) => code);
  return { child, lines, call, status, log: () => log };
}
