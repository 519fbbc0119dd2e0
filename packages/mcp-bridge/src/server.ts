import { isAmkError, messageOf } from "@amk/core";
import { printable } from "@amk/core/output";
import type { ListedTool, Tool, ToolResult } from "@amk/core/tools";
import { recordUsage } from "@amk/core/usage";
import { McpServer, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import manifest from "../package.json" with { type: "json" };
import type { Activity } from "./activity.js";
import type { Documents } from "./documents.js";
import { getPrompt, listPrompts } from "./prompts.js";
import type { Resources } from "./resources.js";

export interface Served {
  tools: readonly Tool[];
  listed: readonly ListedTool[];
  documents: Documents;
  isLean: boolean;
  resources: Resources;
  activity: Activity;
  root: () => string | undefined;
  warn: (message: string) => void;
  beforeCall?: () => Promise<void>;
}

// Hosts that load tools on demand choose a server by these words.
const INSTRUCTIONS =
  "This project's code graph and memory: try it before grep. In answers, `amk uses` means the tool ending in `uses`.";

/** Sets its own handlers rather than registering tools, so that input is validated once, with amk's messages. */
export function createServer(served: Served): McpServer {
  const { tools, listed, documents, resources, activity, isLean } = served;
  const mcp = new McpServer(
    { name: "amk", version: manifest.version },
    isLean ? {} : { instructions: INSTRUCTIONS },
  );
  const { server } = mcp;
  server.registerCapabilities(isLean ? { tools: {} } : { tools: {}, resources: {}, prompts: {} });

  server.setRequestHandler("tools/list", () => ({ tools: listed.map(describe) }));
  server.setRequestHandler("tools/call", ({ params }, context) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (tool) return call(tool, params.arguments, context, served);
    const names = tools.map(({ name }) => name).join(", ") || "none";
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `No tool "${params.name}" is served. Tools: ${names}.`,
    );
  });
  if (isLean) return mcp;

  server.setRequestHandler("resources/list", () => ({ resources: resources.list() }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: resources.templates() }));
  server.setRequestHandler("resources/read", async ({ params }, context) => {
    const { result } = await activity.during(context, () => resources.read(params.uri).catch(withHint));
    return { contents: [result] };
  });

  server.setRequestHandler("prompts/list", () => ({ prompts: listPrompts(documents) }));
  server.setRequestHandler("prompts/get", ({ params }) =>
    getPrompt(documents, params.name, params.arguments),
  );
  return mcp;
}

function describe({ name, description, inputSchema, readOnly, destructive }: ListedTool) {
  // `destructiveHint` means nothing on a tool that only reads, and would cost tokens there.
  const effect = readOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: destructive };
  // The SDK's type for a schema's members is plain JSON, which an interface never satisfies.
  const schema: { type: "object" } = inputSchema;
  return { name, description, inputSchema: schema, annotations: { ...effect, openWorldHint: false } };
}

/** Answers in text alone: given structured content too, some hosts show the model only that. */
async function call(
  tool: Tool,
  input: unknown,
  context: ServerContext,
  { activity, root, warn, beforeCall }: Served,
): Promise<CallToolResult> {
  await beforeCall?.();
  const start = performance.now();
  const { result, warnings } = await activity.during(context, () =>
    tool.execute(input).catch((error: unknown) => unexpected(error, warn)),
  );
  const texts = [result.text, ...warnings.map((warning) => printable(`amk: ${warning}`))];

  const use = { name: tool.operation, ms: performance.now() - start, failed: result.isError };
  // The answer is sent first, since the client need not wait for its record.
  setImmediate(() => {
    const project = root();
    if (project !== undefined) recordUsage(project, { ...use, via: "mcp", text: texts.join("\n") });
  });
  return { content: texts.map((text) => ({ type: "text", text })), isError: result.isError };
}

function unexpected(error: unknown, warn: Served["warn"]): Omit<ToolResult, "data"> {
  warn(error instanceof Error && error.stack ? error.stack : messageOf(error));
  const text = `${messageOf(error)}\namk did not expect this. The server's log has the details.`;
  return { text: printable(text), isError: true };
}

function withHint(error: unknown): never {
  if (!isAmkError(error)) throw error;
  throw new ProtocolError(ProtocolErrorCode.InternalError, `${error.message} ${error.hint}`);
}
