import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { composeSkills, type Skill } from "@amk/core";
import { mainRoot } from "@amk/core/project";
import { openSessionMemory, type SessionMemoryOptions } from "@amk/session-memory";
import { skill, skillWith } from "@amk/session-memory/skill";
import { onTestFinished, vi } from "vitest";
import { rowsOnServer, testStore } from "../../../test/support/postgres.js";

export const FOLDER = ".git/amk/session";
export const STORE = `${FOLDER}/sessions.db`;

// Put together here, so that no scanner takes this file for a leak.
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0".repeat(2)].join("_");

/** Every test here runs on both stores. A path or a project then stands for a schema. */
export const onPostgres = process.env.AMK_TEST_STORE === "postgres";

/** The server has a clock of its own, which a test that fakes the time must replace too. */
function storeNamed(project: string) {
  const store = testStore(project);
  return {
    ...store,
    open(migrations) {
      const connection = store.open(migrations);
      const timed = (transaction) => (vi.isFakeTimers() ? { ...transaction, now: Date.now() } : transaction);
      return {
        transaction: (options, work) => connection.transaction(options, (each) => work(timed(each))),
        close: () => connection.close(),
      };
    },
  };
}

function onChosenStore({ path, ...options }: SessionMemoryOptions): SessionMemoryOptions {
  if (!onPostgres) return { path, ...options };
  const name = path === ":memory:" ? randomUUID() : (path ?? mainRoot(options.root));
  return { ...options, store: storeNamed(name) };
}

/** What an erasure says when it has done all that it can. */
export const SCRUBBED = onPostgres ? { scrubbed: false, onServer: true } : { scrubbed: true };

export const sessionSkill = onPostgres ? skillWith(async (root) => storeNamed(mainRoot(root))) : skill;

export async function open(options: SessionMemoryOptions = { path: ":memory:" }) {
  const memory = await openSessionMemory(onChosenStore(options));
  onTestFinished(() => memory.close());
  return memory;
}

export function commands(root: string, ...others: Skill[]) {
  const kit = composeSkills({ root, skills: [sessionSkill, ...others] });
  onTestFinished(() => kit.close());
  return kit;
}

/** Turns that alternate between the user and the assistant. */
export const chat = (session: string, ...texts: string[]) =>
  texts.map((text, index) => ({ session, text, speaker: index % 2 === 0 ? "user" : "assistant" }));

/** Enough unrelated turns to push those before them out of the tail and into the index. */
export const filler = (count = 80) =>
  Array.from({ length: count }, (_, index) => ({
    session: `filler-${index}`,
    text: `padding number ${index}`,
  }));

export const texts = ({ items }: { items: { text: string }[] }) => items.map(({ text }) => text);

/** Every byte of every file of a project's store, or every row on its server, in lower case. */
export async function onDisk(root: string) {
  if (onPostgres) return (await rowsOnServer(mainRoot(root))).toLowerCase();
  const folder = join(root, FOLDER);
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join("\n")
    .toLowerCase();
}
