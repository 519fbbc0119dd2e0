import { basename, join } from "node:path";
import { AmkError, type PrivateData, type Skill } from "@amk/core";
import { runGit } from "@amk/core/git";
import { amkHome, assertNoLinks, isDraftName, mainRoot, privateDataBase } from "@amk/core/project";
import { ITEM_NAME, staysInside } from "./manifest.js";

/** Declared data, and where it lies on this machine. Backups read and write nowhere else. */
export interface Place extends PrivateData {
  /** The root in this worktree. */
  project: string;
  /** The project's root, amk's home, or the project's private data. */
  base: string;
  /** `folder` in full. */
  location: string;
}

export async function findPlaces(root: string, skills: Iterable<Skill>): Promise<Place[]> {
  const places: Place[] = [];
  for (const skill of skills) {
    for (const data of (await skill.privateData?.({ root })) ?? []) {
      const fault = faultIn(data, places);
      if (fault) {
        throw new AmkError(
          "invalid_skill",
          `The skill ${skill.name} declares "${data.name}", but ${fault}.`,
          {
            hint: "This is a fault in that skill. Update it, or report it to its author.",
          },
        );
      }
      const base = baseOf(data, root);
      places.push({ ...data, project: root, base, location: join(base, data.folder) });
    }
  }
  return places;
}

function baseOf(data: PrivateData, root: string): string {
  if (data.scope === "private") return privateDataBase(root).location;
  return data.scope === "user" ? amkHome() : (data.root ?? root);
}

function faultIn({ name, scope, folder, files, kind, caches }: PrivateData, earlier: Place[]) {
  const isHomeItself = scope === "user" && files !== undefined && ["", "."].includes(folder);
  const paths = [...(isHomeItself ? [] : [folder]), ...(files ?? []), ...(caches ?? [])];
  if (!ITEM_NAME.test(name)) return "that is not a name in lower case with hyphens";
  if (earlier.some((place) => place.name === name)) return "that name is taken";
  if (!paths.every(staysInside) || (scope === "project" && !folder.startsWith(".agent/")))
    return "it lies outside amk's folders";
  return kind === "database" && !files ? "it does not name its database" : undefined;
}

/** The name of the main worktree's folder. */
export const projectName = (root: string): string => basename(mainRoot(root));

export const isHiddenFromGit = ({ scope, mayBeCommitted }: Place): boolean =>
  scope === "project" && !mayBeCommitted;

/** Starts the name of a folder in which a restore is writing, or was when it was killed. */
export const DRAFTS_PREFIX = ".amk-restore-";

/** Whether a path below the place's folder is part of its data. */
export function belongsTo(place: Place, path: string): boolean {
  if (place.files) return place.files.includes(path);
  if (path.startsWith(DRAFTS_PREFIX) || path.split("/").some(isDraftName)) return false;
  // amk writes that file itself, and another could expose the folder.
  if (isHiddenFromGit(place) && path.toLowerCase() === ".gitignore") return false;
  return !place.caches?.some((cache) => path === cache || path.startsWith(`${cache}/`));
}

/** A clone can bring links, and private data of someone else's. The user's own folder may be a link to a synced one. */
export async function assertTrusted(place: Place): Promise<void> {
  const { name, base, folder } = place;
  if (place.scope !== "user") assertNoLinks(base, folder);
  if (!isHiddenFromGit(place) || !(await runGit(base, ["ls-files", "--", `:(icase)${folder}`]))) return;
  throw new AmkError("store_tracked", `Git tracks ${folder}, so amk will neither trust nor add to it.`, {
    kind: "refusal",
    hint: `Run "git rm -r --cached ${folder}" in ${base}, or add --exclude ${name}.`,
  });
}

/** Refuses a name in `asked` that is not among the `known`, so that a slip does not pass for a choice. */
export function assertKnown(asked: readonly string[], known: readonly { name: string }[]): void {
  const names = known.map(({ name }) => name);
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new AmkError("invalid_input", `There is no item named ${JSON.stringify(unknown)}.`, {
    kind: "usage",
    hint: `Choose from: ${names.join(", ") || "none"}.`,
  });
}
