import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { composeSkills } from "@amk/core";
import { skill } from "@amk/durable-memory/skill";
import { skill as session } from "@amk/session-memory/skill";
import { describe, expect, test } from "vitest";
import { noteFile, project } from "./project.js";

test("supersede links both notes, and refuses a loop or a link to a private note", async () => {
  const { notes, add, errors } = await project({ ...noteFile("old"), ...noteFile("new") });
  await notes.supersede("old", "new");
  expect(await notes.show("old")).toMatchObject({ status: "superseded", supersededBy: "new" });
  expect((await notes.show("new")).supersedes).toEqual(["old"]);
  expect((await notes.list()).total).toBe(1);
  expect((await notes.list({ all: true })).total).toBe(2);

  await expect(notes.supersede("new", "old")).rejects.toThrow("loop");
  await expect(notes.supersede("new", "new")).rejects.toThrow("loop");
  await expect(add("Mine", { scope: "personal", supersedes: ["new"] })).rejects.toThrow("personal");
  expect((await notes.list({ all: true })).total).toBe(2);
  expect(await errors()).toEqual([]);
});

test("remove previews, and then leaves no link dangling", async () => {
  const { notes, text, path, errors } = await project({
    ...noteFile("a"),
    ...noteFile("b"),
    ...noteFile("c"),
  });
  await notes.supersede("a", "b");
  await notes.supersede("b", "c");
  expect(await text("remove", { id: "b" })).toContain("would delete");
  expect(existsSync(path(".agent/notes/b.md"))).toBe(true);

  await text("remove", { id: "b", yes: true });
  expect((await notes.show("a")).supersededBy).toBe("c");
  await notes.remove("c");
  expect((await notes.show("a")).status).toBe("live");
  expect(await errors()).toEqual([]);
});

test("remove passes on a supersession that only the removed note recorded", async () => {
  const { notes } = await project({
    ...noteFile("a"),
    ...noteFile("b", "supersedes: a"),
    ...noteFile("c", "supersedes: b"),
  });
  await notes.remove("b");
  expect(await notes.show("a")).toMatchObject({ status: "superseded", supersededBy: "c" });
});

test("amk puts neither the name nor the words of a personal note into a team note", async () => {
  const { notes, add, read } = await project(noteFile("a"));
  const { id } = await add("Salary talks", { scope: "personal", body: "Keep it quiet." });
  const reused = [{ note: id, outcome: "helped", quote: "Keep it quiet" }];
  await expect(add("Task", { kind: "story", reused })).rejects.toThrow("personal note");
  await expect(notes.confirm(["a"], { coexistsWith: id, because: "Mine." })).rejects.toThrow("personal note");

  await notes.plan("Look first.");
  await notes.search("quiet");
  const story = await add("Task", { kind: "story" });
  expect(read(story.path)).toContain('- "quiet": (private note)\n');
});

test("a note is named by the start or end of its id, if no other has it", async () => {
  const { notes } = await project({ ...noteFile("cache-keys-k3f9x2"), ...noteFile("cache-size-77abcd") });
  expect((await notes.show("k3f9x2")).id).toBe("cache-keys-k3f9x2");
  await expect(notes.show("cache")).rejects.toMatchObject({ code: "ambiguous_note" });
});

describe("promote", () => {
  test("moves a personal note to the team, without its links to other private notes", async () => {
    const { add, notes, read, errors } = await project({ "a.txt": "a" });
    const diary = await add("Diary", { scope: "personal" });
    const mine = await add("Good idea", { scope: "personal", anchors: ["a.txt"], body: `See ${diary.id}.` });
    const promoted = await notes.promote(mine.id);
    expect(promoted).toMatchObject({ id: mine.id, scope: "team", freshness: "current" });
    expect(read(promoted.path)).toContain("See (private note).");
    expect(existsSync(mine.path)).toBe(false);
    expect(await errors()).toEqual([]);
  });

  test("keeps from the team what the gate would refuse, until it is excused", async () => {
    const { root, add, notes, errors } = await project({});
    const body = "Ask ana.lopez@acme.io about the pool.";
    const mine = await add("Who knows", { scope: "personal", body });
    const kit = composeSkills({ root, skills: [session, skill] });
    const { data } = await kit.run("remember", { text: body });
    for (const id of [mine.id, Object(data).id])
      await expect(kit.run("notes promote", { id })).rejects.toThrow("holds an email address");
    await kit.close();
    expect((await notes.list()).items).toMatchObject([{ id: mine.id, scope: "personal" }]);

    const excused = readFileSync(mine.path, "utf8").replace(
      "kind:",
      "allow_personal_data: She agreed\nkind:",
    );
    writeFileSync(mine.path, excused);
    expect(await notes.promote(mine.id)).toMatchObject({ scope: "team" });
    expect(await errors()).toEqual([]);
  });

  test("makes a note of a session entry, anchored to the code that it names", async () => {
    const { root, notes } = await project({ "src/pool.txt": "10" });
    const kit = composeSkills({ root, skills: [session, skill] });
    const { data } = await kit.run("remember", { text: "The pool stays at ten. See src/pool.txt for it." });
    await kit.run("notes promote", { id: Object(data).id, kind: "convention" });
    await expect(kit.run("notes promote", { id: "nothing" })).rejects.toMatchObject({
      code: "note_not_found",
    });
    await kit.close();
    expect((await notes.list()).items).toMatchObject([
      {
        kind: "convention",
        title: "The pool stays at ten.",
        code: [{ anchor: "src/pool.txt", state: "current" }],
      },
    ]);
  });
});

test("add names a live note that says nearly the same or something else, and how to replace it", async () => {
  const { add, text } = await project();
  const old = await add("Sessions are stored in Redis");
  expect(await add("Sessions expire after an hour")).not.toHaveProperty("similar");
  expect((await add("Store sessions in Redis")).similar).toMatchObject({ id: old.id, differs: false });
  expect(await text("add", { kind: "decision", title: "Sessions are now stored in Postgres" })).toMatch(
    new RegExp(`differs from ${old.id} .*\nTo replace that: amk notes supersede ${old.id} sessions-are-now`),
  );
  const queue = await add("The queue is RabbitMQ");
  expect(await add("The queue is Kafka", { supersedes: [queue.id] })).not.toHaveProperty("similar");
});
