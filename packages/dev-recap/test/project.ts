import { skill as codebase } from "@amk/codebase-memory/skill";
import { composeSkills } from "@amk/core";
import { openDevRecap } from "@amk/dev-recap";
import { skill } from "@amk/dev-recap/skill";
import { onTestFinished } from "vitest";
import { scratchFolder, scratchRepository, type Files } from "../../../test/support/scratch.js";

/** A project whose first commit holds `files`, with a clock that the test can set. */
export async function project(files: Files = {}, { graph = false, git = true, skills = [] } = {}) {
  const folder = git ? scratchRepository(files) : scratchFolder(files);
  const warnings: string[] = [];
  const onWarning = (warning: string) => warnings.push(warning);
  const clock = { date: "2026-03-10" };
  const kit = composeSkills({
    root: folder.root,
    skills: [skill, ...(graph ? [codebase] : []), ...skills],
    onWarning,
  });
  onTestFinished(() => kit.close());
  const recap = await openDevRecap({
    root: folder.root,
    now: () => Date.parse(`${clock.date}T12:00Z`),
    onWarning,
  });

  return {
    ...folder,
    kit,
    /** An engine with no graph. */
    recap,
    clock,
    warnings,
    text: async (command: string, input = {}) => (await kit.run(command, input)).text,
    data: async (command: string, input = {}) => (await kit.run(command, input)).data,
    /** Each as `kind path:line`. */
    leads: async (input = {}) =>
      (await kit.run("recap gaps", { limit: 999, ...input })).data.items.map(
        ({ kind, path, line }) => `${kind} ${path}:${line}`,
      ),
  };
}

/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
