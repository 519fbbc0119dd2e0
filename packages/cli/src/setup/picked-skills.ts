import { AmkError, type Skill } from "@amk/core";
import { installedSkills } from "../catalog.js";

/** The names to record for `--skills`, or `undefined` for all. Each may be a package's name or the skill's own. */
export async function pickSkills(given: readonly string[]): Promise<string[] | undefined> {
  if (given.includes("all")) return undefined;
  const installed = await installedSkills();
  const picked = given.map((name) => {
    const found = [...installed].find(([id, skill]) =>
      [id, `@amk/${id}`, id.split("-")[0], skill.name].includes(name),
    );
    if (found) return found[0];
    throw new AmkError("invalid_input", `No installed skill is called "${name}".`, {
      kind: "usage",
      hint: `Choose from: ${[...installed.keys(), "all"].join(", ")}.`,
    });
  });
  return [...installed.keys()].filter((id) => picked.includes(id));
}

export async function loadPicked(picked: readonly string[] | undefined): Promise<Skill[]> {
  return [...(await installedSkills())]
    .filter(([id, skill]) => skill.embedder !== undefined || (picked?.includes(id) ?? true))
    .map(([, skill]) => skill);
}
