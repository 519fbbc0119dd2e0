import type { Skill } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { HOSTS } from "../hosts/all.js";
import type { Host, Place } from "../hosts/host.js";
import { FEATURES, type Choices } from "./choices.js";
import { resolved } from "./own-places.js";
import type { Receipts } from "./receipt.js";
import { foundation, wiring, type Group } from "./wanted.js";

export const SUBFOLDERS_COMMAND = "amk init --subfolders";

/** The wired hosts that only user-level files can serve in a subfolder. */
export function rootBoundHosts(choices: Choices): Host[] {
  return HOSTS.filter(
    ({ id, forSubfolders }) => forSubfolders && FEATURES.some((feature) => choices[feature].includes(id)),
  );
}

/** Those of them that no plugin serves there. */
export function unreachedHosts(choices: Choices): Host[] {
  return rootBoundHosts(choices).filter((host) => !host.hasPlugin?.());
}

/** Whether this user has asked for those files, which their receipt shows. */
export function servesSubfolders(edits: EditPlan, root: string, { user }: Receipts): boolean {
  const parts = HOSTS.flatMap((host) => host.forSubfolders?.([], root) ?? []);
  return parts.some(({ path }) => user?.files[resolved(edits, path)] !== undefined);
}

/** `choices` are the team's and the user's together. */
export async function subfolderGroups(
  skills: readonly Skill[],
  choices: Choices,
  place: Place,
): Promise<Group[]> {
  const hosts = rootBoundHosts(choices);
  if (hosts.length === 0) return [];
  const { groups } = await foundation(skills, choices, place, true);
  const inProject = [...groups, ...wiring(skills, choices, place)].flatMap(({ parts }) => parts);
  return hosts.map((host) => ({
    purpose: `for ${host.title} in this project's subfolders`,
    parts: host.forSubfolders?.(inProject, place.root) ?? [],
  }));
}
