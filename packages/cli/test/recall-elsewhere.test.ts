import { composeSkills } from "@amk/core";
import { skill as recaps } from "@amk/dev-recap/skill";
import { skill as notes } from "@amk/durable-memory/skill";
import { skill as sessions } from "@amk/session-memory/skill";
import { expect, onTestFinished, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";

test("recall points to the notes and recaps that match, and keeps one user's recaps from another", async () => {
  const { root, write } = scratchRepository({ "cart.js": "export const total = 1;\n" });
  const open = (options = {}) => {
    const kit = composeSkills({ root, skills: [sessions, notes, recaps], ...options });
    onTestFinished(() => kit.close());
    return kit;
  };
  const kit = open();
  write({ "cart.js": "export const total = 100;\n" });
  await kit.run("notes add", { kind: "decision", title: "Prices are whole cents", body: "Floats drift." });
  await kit.run("recap record", { title: "Move to cents", summary: "Prices were euros, and are now cents." });

  const alone = await kit.run("recall", { words: "why are prices in cents" });
  expect(alone.text).toMatch(
    /decision.* "Prices are whole cents": amk notes show \S+\n.*"Move to cents": amk recap/,
  );
  const [note, recap] = alone.data.elsewhere;
  expect((await kit.run("notes show", { id: note.id })).text).toContain("Floats drift.");
  expect((await kit.run("recap show", { id: recap.id })).text).toContain("were euros");

  await kit.run("remember", { text: "The prices of gifts are rounded to ten cents." });
  expect((await kit.run("recall", { words: "prices cents" })).text).toMatch(
    /gifts[^]*Also in notes and recaps/,
  );
  for (const input of [{ words: "gifts" }, { words: "prices cents", since: "1d" }])
    expect((await kit.run("recall", input)).data.elsewhere).toBeUndefined();
  const other = await open({ namespace: "guest" }).run("recall", { words: "prices cents" });
  expect(other.data.elsewhere.map(({ kind }) => kind)).toEqual(["note"]);
});
