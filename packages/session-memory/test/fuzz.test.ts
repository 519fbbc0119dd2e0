import { openSessionMemory } from "@amk/session-memory";
import { expect, test } from "vitest";
import { fuzz, fuzzFiles, IS_THOROUGH } from "../../../test/support/fuzz.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { commands, open, texts, TOKEN } from "./support.js";

const timestamp = "2026-10-01T09:00:00Z";
const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

const claude = (number: number, type: string, content: unknown) => ({
  type,
  uuid: `u${number}`,
  parentUuid: number === 0 ? null : `u${number - 1}`,
  sessionId: "claude-1",
  cwd: "/repo",
  gitBranch: "main",
  timestamp,
  message: { content },
});
const codex = (payload: object) => ({ type: "event_msg", timestamp, payload });
const gemini = (id: string, type: string, content: unknown) => ({ id, type, content, timestamp });

const TRANSCRIPTS = {
  "claude-code": jsonl(
    claude(0, "user", "<system-reminder>Hush</system-reminder> Why SQLite?"),
    claude(1, "assistant", [{ type: "tool_use", name: "Edit", input: { file_path: "/repo/db.ts" } }]),
    claude(2, "assistant", [{ type: "text", text: "It needs no server." }]),
  ),
  codex: jsonl(
    { type: "session_meta", payload: { id: "codex-1", cwd: "/repo", git: { branch: "main" } } },
    codex({ type: "user_message", message: "Why SQLite?" }),
    codex({ type: "agent_message", message: "It needs no server." }),
  ),
  gemini: jsonl(
    { sessionId: "gemini-1", projectHash: "00" },
    gemini("1", "user", [{ text: "Why SQLite?" }]),
    gemini("2", "gemini", "It needs no server."),
    gemini("3", "user", "Never mind"),
    { $rewindTo: "3" },
  ),
};

/** Imports one file into an empty store, twice. Returns what it then holds. */
async function importTwice(file: string) {
  const memory = await openSessionMemory({ path: ":memory:" });
  try {
    const report = await memory.import({ paths: [file] });
    const held = await memory.list();
    expect(held.total).toBe(report.added);
    expect(await memory.import({ paths: [file] })).toMatchObject({ added: 0 });
    return { report, held, recalled: await memory.recall("SQLite") };
  } finally {
    await memory.close();
  }
}

test.each(Object.entries(TRANSCRIPTS))(
  "a transcript of %s: what is counted is stored, once",
  async (_, whole) => {
    const folder = scratchFolder({ "t.jsonl": whole });
    const { held } = await importTwice(folder.path("t.jsonl"));
    expect(texts(held)).toEqual(["Why SQLite?", "It needs no server."]);
    await fuzzFiles(folder, { "t.jsonl": whole }, 7, (path) => importTwice(folder.path(path)));
  },
);

test("an export: what is counted is stored, once", async () => {
  const folder = scratchFolder({ "db.ts": "" });
  const kit = commands(folder.root);
  await kit.run("remember", { text: "SQLite is in db.ts", tag: ["db"], source: ["a talk"], file: ["db.ts"] });
  await kit.run("remember", { text: "It needs no server.", session: "one" });
  await kit.run("session export", { file: folder.path("whole.jsonl") });
  await fuzzFiles(folder, { "t.jsonl": folder.read("whole.jsonl") }, 8, (path) =>
    importTwice(folder.path(path)),
  );
});

test("dates and ages, as filters and in a question", async () => {
  const memory = await open();
  await memory.remember("We chose SQLite.");
  const times = ["2026-03-14", "2026-03-14T10:00:00+02:00", "12h", "7d", "2w"];
  await fuzz(times, 50, async (time) => [
    await memory.list({ since: time }),
    await memory.list({ until: time }),
  ]);
  const questions = [
    "SQLite on 14 March 2026",
    "March 14th, 2026",
    "3 weeks ago",
    "in 2026-03",
    "last Friday",
  ];
  await fuzz(questions, 30, (question) => memory.recall(question));
});

test.runIf(IS_THOROUGH)("a prompt or a reply is stored well-formed, and without its secret", async () => {
  const memory = await open({ root: scratchFolder({ "src/db.ts": "" }).root });
  const said = [
    "See `Db.open()` in src/db.ts:3 <private>not this</private> <amk-memory>nor\nthis</amk-memory>",
  ];
  await fuzz(said, 7, async (text) => {
    await memory.handle({ type: "prompt", session: "one", text: `${TOKEN} ${text}` });
    await memory.handle({ type: "turn-end", session: "one", text });
    for (const stored of texts(await memory.list({ limit: 2 }))) {
      expect(stored.isWellFormed()).toBe(true);
      expect(stored).not.toContain(TOKEN);
    }
  });
});
