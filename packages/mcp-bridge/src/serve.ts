import { setTimeout as sleep } from "node:timers/promises";
import { checkArguments, isAmkError, messageOf } from "@amk/core";
import { printable } from "@amk/core/output";
import { openTools, type ToolboxOptions } from "@amk/core/tools";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { Activity } from "./activity.js";
import { openDocuments } from "./documents.js";
import { watchParent } from "./process/parent.js";
import { reserveStdout } from "./process/stdout.js";
import { openResources } from "./resources.js";
import { createServer } from "./server.js";

/** `onWarning` defaults to a line on stderr, which hosts keep as the server's log. */
export type ServeOptions = ToolboxOptions & {
  /** Awaited before each call of a tool. */
  beforeCall?: () => Promise<void>;
  /**
   * For a host that has the contract, the skills and the commands as files. The server then offers no instructions,
   * prompts or resources, and lists only those of its tools that `listed` names, if that is given.
   */
  lean?: { listed?: readonly string[] };
};

/** How long a write that is under way gets to finish once the client has gone. */
const GRACE_MS = 1_000;

/**
 * Serves skills over this process's stdin and stdout, and resolves when the client has gone. Long work, such as a
 * first index, may still be running then: it is safe to exit.
 */
export async function serveMcp(options: ServeOptions): Promise<void> {
  checkArguments("serveMcp", arguments, ["options"]);
  const stdout = reserveStdout();
  const parent = watchParent();
  try {
    await serve(options, new StdioServerTransport(process.stdin, stdout.channel), parent.gone);
  } finally {
    parent.stop();
    stdout.release();
  }
}

async function serve(
  { beforeCall, lean, ...options }: ServeOptions,
  transport: StdioServerTransport,
  parentGone: Promise<void>,
) {
  const warn = options.onWarning ?? ((message) => console.error(printable(`amk: ${message}`)));
  const activity = new Activity({ onProgress: options.onProgress, onWarning: warn });
  const toolbox = await openTools({ ...options, ...activity.reporter });
  const root = optionalRoot(options.root, warn);
  const documents = await openDocuments(toolbox.kit, root, warn);
  const resources = await openResources(toolbox.kit, documents);
  const { tools } = toolbox;
  const listed = toolbox.listed.filter(({ name }) => lean?.listed?.includes(name) ?? true);
  const served = { tools, listed, documents, resources, activity, root, warn, beforeCall, isLean: !!lean };

  const connection = serveStdio(() => createServer(served), {
    transport,
    onerror: (error) => warn(messageOf(error)),
  });
  if (process.stdin.isTTY) warn("This server is for an MCP client to start. Ctrl+C stops it.");
  await Promise.race([closed(transport), parentGone]);
  await connection.close();
  await Promise.race([toolbox.close(), sleep(GRACE_MS, undefined, { ref: false })]);
}

/** The SDK's handle does not say when the connection ends, so this listens behind the SDK's own listener. */
function closed(transport: StdioServerTransport): Promise<void> {
  const { onclose } = transport;
  return new Promise((resolve) => {
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
  });
}

/** Without a project the server still runs, since only a tool's answer can tell the user what is wrong. */
function optionalRoot(root: ServeOptions["root"], warn: (message: string) => void): () => string | undefined {
  let hasWarned = false;
  return () => {
    try {
      return typeof root === "string" ? root : root();
    } catch (error) {
      if (!hasWarned) warn(isAmkError(error) ? `${error.message} ${error.hint}` : messageOf(error));
      hasWarned = true;
      return undefined;
    }
  };
}
