import { createHash } from "node:crypto";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository, type Files } from "../../../test/support/scratch.js";
import { chat, commands, onDisk, open, texts, TOKEN } from "./support.js";

afterEach(() => vi.unstubAllEnvs());

const jsonl = (...records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Claude Code records, each the child of the one before unless it says otherwise. */
function claude(cwd: string, ...records: [type: string, content: unknown, more?: object][]) {
  const lines = records.map(([type, content, more], index) => ({
    type,
    uuid: `u${index}`,
    parentUuid: index === 0 ? null : `u${index - 1}`,
    sessionId: "claude-1",
    cwd,
    gitBranch: "main",
    timestamp: `2026-10-01T09:00:${10 + index}Z`,
    message: { content },
    ...more,
  }));
  return jsonl(...lines);
}

function codex(meta: object, ...events: object[]) {
  const lines = events.map((payload) => ({ type: "event_msg", timestamp: "2026-10-02T09:00:00Z", payload }));
  return jsonl({ type: "session_meta", payload: { id: "codex-1", ...meta } }, ...lines);
}

const hashOf = (root: string) => createHash("sha256").update(root).digest("hex");
const gemini = (id: string, type: string, content: unknown) => ({
  id,
  type,
  content,
  timestamp: "2026-10-03T09:00:00Z",
});
const text = (words: string) => [{ type: "text", text: words }];

/** A project, and a home folder that holds the transcripts which `write` makes for it. */
async function withHome(write: (root: string, slug: string) => Files) {
  const project = scratchRepository({ "src/db.ts": "" });
  const home = scratchFolder(write(project.root, project.root.replace(/[^A-Za-z\d]/g, "-")));
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home.root);
  return { project, memory: await open({ root: project.root }) };
}

async function importFile(name: string, content: string | Uint8Array) {
  const memory = await open();
  const report = await memory.import({ paths: [scratchFolder({ [name]: content }).path(name)] });
  return { report, said: texts(await memory.list()) };
}

test("finds this project's transcripts and no other's, redacts them, and is safe to repeat", async () => {
  const { project, memory } = await withHome((root, slug) => ({
    [`.claude/projects/${slug}/a.jsonl`]: claude(
      root,
      ["user", `Why SQLite? My token is ${TOKEN}`],
      ["assistant", [{ type: "tool_use", name: "Edit", input: { file_path: `${root}/src/db.ts` } }]],
      ["assistant", text("It needs no server.")],
    ),
    [`.claude/projects/${slug}-two/b.jsonl`]: claude(`${root}-two`, ["user", "A neighbour's prompt"]),
    ".codex/sessions/2026/10/02/rollout-a.jsonl": codex(
      { cwd: `${root}/src` },
      { type: "user_message", message: "From Codex" },
    ),
    ".codex/sessions/2026/10/02/rollout-b.jsonl": codex(
      { cwd: "/other" },
      { type: "user_message", message: "A stranger's" },
    ),
    ".gemini/tmp/app/chats/session-a.jsonl": jsonl(
      { sessionId: "gemini-1", projectHash: hashOf(root) },
      gemini("1", "user", "From Gemini"),
    ),
    ".gemini/tmp/other/chats/session-b.jsonl": jsonl(
      { sessionId: "gemini-2", projectHash: hashOf("/other") },
      gemini("1", "user", "A stranger's"),
    ),
  }));
  expect(await memory.import()).toMatchObject({ files: { "claude-code": 1, codex: 1, gemini: 1 }, added: 4 });
  expect((await memory.list()).items).toMatchObject([
    {
      host: "claude-code",
      session: "claude-1",
      branch: "main",
      at: "2026-10-01T09:00:10.000Z",
      text: "Why SQLite? My token is [REDACTED]",
    },
    { kind: "reply", text: "It needs no server.", files: ["src/db.ts"] },
    { host: "codex", session: "codex-1", text: "From Codex" },
    { host: "gemini", session: "gemini-1", text: "From Gemini" },
  ]);
  expect(await onDisk(project.root)).not.toContain("a1b2c3");

  await memory.forget({ text: "From Codex" });
  expect(await memory.import()).toMatchObject({ added: 0, present: 3, forgotten: 1 });
});

test("a turn that a hook captured is not imported again", async () => {
  const { memory } = await withHome((root, slug) => ({
    [`.claude/projects/${slug}/a.jsonl`]: claude(root, ["user", "Why SQLite?"]),
  }));
  await memory.handle({ type: "prompt", session: "claude-1", text: "Why SQLite?\n" });
  expect(await memory.import()).toMatchObject({ added: 0, present: 1 });
});

describe("a transcript", () => {
  test("of Claude Code gives what was said on its living branch", async () => {
    const queued = { attachment: { type: "queued_command", prompt: "Typed meanwhile" } };
    const transcript = claude(
      "/repo",
      ["user", "First question"],
      ["assistant", text("Let me look.")],
      ["assistant", [{ type: "tool_use", name: "Read" }]],
      ["user", [{ type: "tool_result", content: "file text" }]],
      ["assistant", text("First answer")],
      ["user", "A question that was rewound"],
      ["system", undefined, { parentUuid: null, logicalParentUuid: "u4" }],
      ["user", "A summary", { isCompactSummary: true }],
      ["user", "Host text", { isMeta: true }],
      ["user", "A job ended", { origin: { kind: "task-notification" } }],
      ["user", "<command-name>/model</command-name>"],
      ["attachment", undefined, queued],
      ["assistant", text("Second answer")],
      ["user", "A subagent's brief", { isSidechain: true }],
    );
    const { said } = await importFile("t.jsonl", transcript);
    expect(said).toEqual(["First question", "First answer", "Typed meanwhile", "Second answer"]);
  });

  test("of Codex is read in both its formats, and a subagent's is not", async () => {
    const item = (type: string, words: string, phase?: string) => ({
      type: "item_completed",
      item: { type, phase, content: text(words) },
    });
    const events = [
      { type: "user_message", message: "Open tabs: a.ts\n## My request for Codex:\nOld prompt" },
      { type: "agent_message", message: "Looking into it" },
      { type: "agent_message", message: "Old answer" },
      { type: "task_complete" },
      item("UserMessage", "New prompt"),
      item("AgentMessage", "New answer", "final_answer"),
      item("AgentMessage", "An aside", "commentary"),
    ];
    expect((await importFile("t.jsonl", codex({}, ...events))).said).toEqual([
      "Old prompt",
      "Old answer",
      "New prompt",
      "New answer",
    ]);
    expect((await importFile("t.jsonl", codex({ source: { subagent: "review" } }, ...events))).said).toEqual(
      [],
    );
  });

  test("may be compressed with Zstandard", async () => {
    const bytes = Buffer.from(codex({}, { type: "user_message", message: "Packed away" }));
    const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0, 0, 0, 0]);
    frame.writeUIntLE((bytes.length << 3) | 1, 6, 3); // One last block, stored raw.
    expect((await importFile("t.jsonl.zst", Buffer.concat([frame, bytes]))).said).toEqual(["Packed away"]);
  });

  test("of Gemini follows its rewrites, and may be one object", async () => {
    const header = { sessionId: "g", projectHash: "h" };
    const messages = [gemini("1", "user", [{ text: "The question" }]), gemini("2", "gemini", "The answer")];
    const log = jsonl(
      header,
      messages[0],
      gemini("2", "gemini", "The ans"),
      messages[1],
      gemini("3", "user", "Regretted"),
      { $rewindTo: "3" },
    );
    for (const content of [log, JSON.stringify({ ...header, messages }, null, 2)]) {
      expect((await importFile("session-a.json", content)).said).toEqual(["The question", "The answer"]);
    }
  });

  const three = claude(
    "/repo",
    ["user", "Café one"],
    ["assistant", text("Café two")],
    ["user", "Café three"],
  );

  test("keeps what surrounds a broken line, and counts it", async () => {
    const [first, second, third] = three.split("\n");
    const { report, said } = await importFile(
      "t.jsonl",
      [first, second.slice(0, 40), third, '{"type":"us'].join("\n"),
    );
    expect([report.brokenLines, said]).toEqual([2, ["Café one", "Café three"]]);
  });

  test.each([
    ["CRLF and a byte order mark", `\ufeff${three.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${three}`, "utf16le")],
  ])("may be saved with %s", async (_, content) => {
    expect((await importFile("t.jsonl", content)).said).toEqual(["Café one", "Café two", "Café three"]);
  });

  test.each([
    ["plain words", /not an amk export/],
    [jsonl({ format: "amk-session-export", version: 99 }), /newer amk/],
  ])("that holds %j is named as a problem", async (content, problem) => {
    expect((await importFile("t.jsonl", content)).report.problems).toMatchObject([{ problem }]);
  });
});

test("an export carries every entry whole to another store, once", async () => {
  const [from, to] = [scratchFolder({ "a.ts": "1" }), scratchFolder({ "a.ts": "2" })];
  const [source, target] = [await open({ root: from.root }), await open({ root: to.root })];
  await source.recordMany(chat("s", "Same words", "Line one\u2028line two", "Same words"));
  const old = await source.remember("The limit is three", { tags: ["limits"], sources: ["PR 1"] });
  await source.feedback((await source.revise(old.id, "a.ts sets it to five")).id, "helpful");

  const file = from.path("out.jsonl");
  const kit = commands(from.root);
  await kit.run("session export", { file });
  await expect(kit.run("session export", { file })).rejects.toMatchObject({ code: "file_exists" });

  expect(await target.import({ paths: [file] })).toMatchObject({ added: 5, brokenLines: 0 });
  expect(await target.import({ paths: [file] })).toMatchObject({ added: 0, present: 5 });
  expect(await target.list()).toEqual(await source.list());
  expect((await target.recall("three")).items).toMatchObject([{ matchedEarlier: old.id, stale: true }]);
});
