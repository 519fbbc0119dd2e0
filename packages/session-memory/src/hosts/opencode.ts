import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Database } from "@amk/core/sqlite";
import * as v from "valibot";
import { filesIn } from "./folders.js";
import { promptRestorer } from "./opencode-commands.js";
import {
  lenient,
  parsed,
  someText,
  turnsOf,
  type Host,
  type HostConversation,
  type Step,
} from "./transcript.js";

const DATABASE_NAME = /^opencode[\w.-]*\.db$/;
const EDITING_TOOLS = /^(?:edit|multiedit|write)$/;

const flag = lenient(v.boolean());
const partSchema = v.object({
  type: someText,
  text: someText,
  synthetic: flag,
  tool: someText,
  name: someText,
  state: lenient(v.object({ input: lenient(v.object({ filePath: someText, path: someText })) })),
});
const messageSchema = v.object({
  role: someText,
  summary: flag,
  text: someText,
  content: lenient(v.array(lenient(partSchema))),
});
const revertSchema = v.object({ messageID: v.string() });

interface Session {
  id: string;
  directory: string;
  revert: string | null;
}

interface Message {
  id: string;
  role: string | undefined;
  at: number;
  parts: (v.InferOutput<typeof partSchema> | undefined)[];
}

type Row = { id: string; time_created: number; data: string };

/** Version 2 keeps a message whole. */
function wholeMessages(database: Database, session: string): Message[] {
  const query = "SELECT id, type, time_created, data FROM session_message WHERE session_id = ? ORDER BY seq";
  return Array.from(database.query<Row & { type: string }>(query).iterate(session), (row) => {
    const { text, content } = parsedJson(messageSchema, row.data) ?? {};
    return { id: row.id, role: row.type, at: row.time_created, parts: content ?? [{ type: "text", text }] };
  });
}

/** Version 1 keeps a message's parts in a table of their own. */
function messagesInParts(database: Database, session: string): Message[] {
  const query = "SELECT id, time_created, data FROM message WHERE session_id = ? ORDER BY time_created, id";
  const parts = database.query<{ data: string }>("SELECT data FROM part WHERE message_id = ? ORDER BY id");
  return database
    .query<Row>(query)
    .all(session)
    .map(({ id, time_created, data }) => {
      const { role, summary } = parsedJson(messageSchema, data) ?? {};
      const own = summary ? [] : parts.all(id).map((part) => parsedJson(partSchema, part.data));
      return { id, role, at: time_created, parts: own };
    });
}

function parsedJson<Schema extends v.GenericSchema>(schema: Schema, json: string | null) {
  return parsed(v.pipe(v.string(), v.parseJson(), schema), json);
}

function stepsOf(
  { role, at: time, parts }: Message,
  folder: string,
  asTyped: (prompt: string) => string,
): Step[] {
  const step = { at: new Date(time).toISOString(), text: "", files: [] };
  const said = parts.flatMap((part) =>
    part?.type === "text" && !part.synthetic && part.text?.trim() ? part.text : [],
  );
  if (role === "user")
    return said.length > 0 ? [{ ...step, kind: "prompt", text: asTyped(said.join("\n")) }] : [];
  if (role !== "assistant") return [];

  const files = parts
    .filter((part) => EDITING_TOOLS.test(part?.tool ?? part?.name ?? ""))
    .flatMap((part) => part?.state?.input?.filePath ?? part?.state?.input?.path ?? [])
    .map((path) => resolve(folder, path));
  const tool: Step = { ...step, kind: "tool", files };
  const text = said.at(-1);
  return text === undefined ? [tool] : [tool, { ...step, kind: "reply", text }];
}

const VERSIONS = [
  { table: "session", messagesOf: messagesInParts },
  { table: "session_v2", messagesOf: wholeMessages },
];

function conversationsIn(database: Database, root: string | undefined): HostConversation[] {
  const asTyped = promptRestorer(root);
  const hasTable = (name: string) => database.query("SELECT 1 FROM sqlite_master WHERE name = ?").get(name);
  // Version 2 copies the conversations of version 1 under the same ids.
  const byId = new Map<string, HostConversation>();
  for (const { table, messagesOf } of VERSIONS.filter((version) => hasTable(version.table))) {
    const query = `SELECT id, directory, revert FROM ${table} WHERE parent_id IS NULL ORDER BY time_created`;
    for (const { id, directory, revert } of database.query<Session>(query).all()) {
      const finish = () => {
        const messages = messagesOf(database, id);
        const undoneFrom = parsedJson(revertSchema, revert)?.messageID;
        const end = messages.findIndex((message) => message.id === undoneFrom);
        const kept = end < 0 ? messages : messages.slice(0, end);
        return {
          session: id,
          turns: turnsOf(kept.flatMap((message) => stepsOf(message, directory, asTyped))),
        };
      };
      byId.set(id, { host: "opencode", place: directory, finish });
    }
  }
  return [...byId.values()];
}

export const opencode: Host = {
  title: "OpenCode",
  transcripts() {
    const folder = join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "opencode");
    return filesIn(folder, 0, (name) => DATABASE_NAME.test(name));
  },
  database: { name: DATABASE_NAME, conversationsIn },
};
