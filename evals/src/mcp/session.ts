import { AmkError } from "@amk/core";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { getEncoding } from "js-tiktoken";
import type { Command } from "../support/execute.js";

export interface Call {
  name: string;
  arguments: Record<string, string>;
}

/** The official client, connected to a server that it started. */
export interface Session {
  /** From starting the process to the end of the handshake. */
  startMs: number;
  pid: number;
  /** Times a call from the client's side. */
  call(call: Call): Promise<{ ms: number; text: string }>;
  /** What the tool list and the server's instructions add to a conversation. */
  cost(): Promise<{ tools: number; tokens: number }>;
  close(): Promise<void>;
}

export async function connect({ program, args, cwd, env = {} }: Command): Promise<Session> {
  const variables = Object.entries(env).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value] as const],
  );
  const client = new Client({ name: "amk-evals", version: "1" });
  const started = performance.now();
  const transport = new StdioClientTransport({
    command: program,
    args: [...args],
    cwd,
    env: Object.fromEntries(variables),
    stderr: "ignore",
  });
  await client.connect(transport);

  return {
    startMs: performance.now() - started,
    pid: transport.pid ?? Number.NaN,
    async call(call) {
      const start = performance.now();
      const { content, isError } = await client.callTool({ ...call });
      const ms = performance.now() - start;
      const text = content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
      if (!isError) return { ms, text };
      throw new AmkError("call_failed", `${call.name} failed: ${text}`, {
        hint: "A failed call cannot be timed.",
      });
    },
    async cost() {
      const { tools } = await client.listTools();
      const text = JSON.stringify(tools) + (client.getInstructions() ?? "");
      return { tools: tools.length, tokens: getEncoding("o200k_base").encode(text).length };
    },
    close: () => client.close(),
  };
}

export function wrongAnswer(call: Call, text: string): AmkError {
  return new AmkError("wrong_answer", `${JSON.stringify(call)} was answered with:\n${text}`, {
    hint: "A wrong answer cannot be timed.",
  });
}
