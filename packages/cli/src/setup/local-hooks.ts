// Started in a subfolder, a host may load the hooks of the root's private settings, and not the team's. So each
// checkout gets a private copy of the team's hooks. The private receipt lists it, and the host runs each hook once.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Skill } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { runGit } from "@amk/core/git";
import type { Part } from "../edits/part.js";
import { HOSTS } from "../hosts/all.js";
import type { Place } from "../hosts/host.js";
import type { HostId } from "../hosts/ids.js";
import { hostUnion, NO_CHOICES, type Choices } from "./choices.js";
import { resolved } from "./own-places.js";
import { receiptPath, writeReceipt, type Receipt } from "./receipt.js";
import { reconcile } from "./reconcile.js";
import { hookParts } from "./wanted.js";

const COPYING_HOSTS = HOSTS.filter(({ hooks }) => hooks?.localFile);

/** The user's `own` choices, with the hooks that they copy from the `team`. Hosts find the root by its `.git`. */
export function withTeamHooks(own: Choices, team: Choices | undefined, root: string): Choices {
  if (!team || !existsSync(join(root, ".git"))) return own;
  const copied = (ids: HostId[]) => ids.filter((id) => COPYING_HOSTS.some((host) => host.id === id));
  return {
    ...own,
    hooks: hostUnion(own.hooks, copied(team.hooks)),
    guard: hostUnion(own.guard, copied(team.guard)),
  };
}

export function localHookParts(
  skills: readonly Skill[],
  team: Choices,
  own: Receipt | undefined,
  place: Place,
): Part[] {
  const choices = withTeamHooks(own?.choices ?? NO_CHOICES, team, place.root);
  return COPYING_HOSTS.flatMap((host) => hookParts(host, skills, choices, { ...place, isPrivate: true }));
}

/** Brings the copy in line with `parts`, and leaves the rest of a private setup as it is. */
export async function planLocalHooks(
  edits: EditPlan,
  root: string,
  parts: Part[],
  earlier: Receipt | undefined,
) {
  const paths = COPYING_HOSTS.map(({ hooks }) => resolved(edits, hooks?.localFile ?? ""));
  const records = Object.entries(earlier?.files ?? {});
  const copies = Object.fromEntries(records.filter(([path]) => paths.includes(path)));
  const isOpen = parts.length > 0 && (await runGit(root, ["ls-files", "--", ...paths])) === "";
  if (!isOpen && Object.keys(copies).length === 0) return { receipt: earlier, problems: [] };

  const choices = earlier?.choices ?? NO_CHOICES;
  const revised = reconcile(edits, root, isOpen ? parts : [], { choices, files: copies, folders: [] });
  const files = {
    ...Object.fromEntries(records.filter(([path]) => !paths.includes(path))),
    ...revised.files,
  };
  const sorted = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1));
  const isEmpty = sorted.length === 0 && choices.hosts.length === 0;
  const folders = [...new Set([...(earlier?.folders ?? []), ...revised.folders])];
  const receipt = isEmpty ? undefined : { choices, files: Object.fromEntries(sorted), folders };
  writeReceipt(edits, receiptPath(root, "private"), receipt);
  return { receipt, problems: revised.problems };
}
