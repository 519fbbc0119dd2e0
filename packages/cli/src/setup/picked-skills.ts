import { AmkError, type Skill } from "@amk/core";
import { installedPackages, installedSkills } from "../catalog.js";

/** The names to record for `--skills`, or `undefined` for all. Each may be a package's name or the skill's own. */
export async function pickSkills(given: readonly string[]): Promise<string[] | undefined> {
  if (given.includes("all")) return undefined;
  const installed = await installedPackages();
  const ids = installed.map(({ id }) => id);
  const picked = given.map((name) => {
    const found = installed.find(({ id, skill }) =>
      [id, `@amk/${id}`, id.split("-")[0], skill?.name].includes(name),
    );
    if (found) return found.id;
    throw new AmkError("invalid_input", `No installed skill is called "${name}".`, {
      kind: "usage",
      hint: `Choose from: ${[...ids, "all"].join(", ")}.`,
    });
  });
  return ids.filter((id) => picked.includes(id));
}

export async function loadPicked(picked: readonly string[] | undefined): Promise<Skill[]> {
  return [...(await installedSkills(picked)).values()];
}
