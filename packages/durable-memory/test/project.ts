import { openCodebaseMemory } from "@amk/codebase-memory";
import { composeSkills } from "@amk/core";
import { openDurableMemory } from "@amk/durable-memory";
import { skill } from "@amk/durable-memory/skill";
import { onTestFinished, vi } from "vitest";
import { scratchFolder, scratchRepository, type Files } from "../../../test/support/scratch.js";

/** A project with notes, a home of its own, and a clock that the test can set. */
export async function project(files: Files = {}, { graph = false, git = false } = {}) {
  const folder = git ? scratchRepository(files) : scratchFolder(files);
  const home = scratchFolder();
  vi.stubEnv("AMK_HOME", home.root);
  vi.stubEnv("GITHUB_ACTIONS", "");
  const warnings: string[] = [];
  const clock = { date: "2026-03-10" };
  const code = graph ? await openCodebaseMemory({ root: folder.root }) : undefined;
  const notes = await openDurableMemory({
    root: folder.root,
    codeGraph: code?.codeGraph,
    now: () => new Date(`${clock.date}T12:00`).getTime(),
    onWarning: (warning) => warnings.push(warning),
  });
  const kit = composeSkills({ root: folder.root, skills: [skill] });
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await code?.close();
  });

  return {
    ...folder,
    home,
    notes,
    warnings,
    clock,
    add: (title: string, more = {}) => notes.add({ kind: "decision", title, ...more }),
    text: async (command: string, input = {}) => (await kit.run(`notes ${command}`, input)).text,
    /** The rules that the gate fails on. */
    errors: async (options = {}) =>
      (await notes.check(options)).items.filter((each) => each.severity === "error").map((each) => each.rule),
  };
}

/** A note's file, with `lines` added to complete front matter. */
export function noteFile(id: string, lines = "", body = "Because.", kind = "decision"): Files {
  const fields = `id: ${id}\nkind: ${kind}\ntitle: About ${id}\nprovenance: stated\ncreated: 2026-01-05`;
  return { [`.agent/notes/${id}.md`]: `---\n${fields}\n${lines && `${lines}\n`}---\n\n${body}\n` };
}

/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
