import { digest } from "@amk/core/anchors";
import * as v from "valibot";
import type { Context } from "../context.js";
import { placesOf, type Note, type Outline } from "../note/model.js";

/** A personal note's paths belong to one repository, and mean nothing in the others. */
export function isForThisRepository(context: Context, note: Outline): boolean {
  return ownerOf(context, note) === "this";
}

/** Whether a note has this repository's name, and nothing shows yet that it is or is not about this one. */
export function isUnclaimed(context: Context, note: Outline): boolean {
  return ownerOf(context, note) === "unknown";
}

export const describeUnclaimed = (id: string) =>
  `it is unclaimed, as other projects may have this folder's name. If it holds for this one, run: amk notes confirm ${id}`;

function ownerOf(
  { repository, identity, state, claimed }: Context,
  note: Outline,
): "this" | "other" | "unknown" {
  const { id, scope, repos, repoIds } = note;
  if (scope === "team" || claimed.has(id)) return "this";
  if (repoIds.length > 0) return identity.matches(repoIds) ? "this" : "other";
  if (repos[0] === undefined) return "this";
  const found = state.personal.readJson(ownerFile(id), v.array(v.string()));
  if (found) return identity.matches(found) ? "this" : "other";
  if (repos[0].toLowerCase() !== repository.toLowerCase()) return "other";
  // Without a path there is nothing that could be taken for another project's code.
  return placesOf(note).length > 0 ? "unknown" : "this";
}

const ownerFile = (id: string) => `owners/${digest(id)}.json`;

export async function recordOwner({ identity, state, claimed }: Context, { id }: Note): Promise<void> {
  claimed.add(id);
  state.personal.tryWrite(ownerFile(id), JSON.stringify(await identity.load()));
}

/** Returns the fields that tie a personal note's paths to this repository. */
export async function repositoryFields(
  { repository, identity }: Context,
  repos: readonly string[],
  earlierIds: readonly string[] = [],
): Promise<Pick<Note, "repos" | "repoIds">> {
  const ids = await identity.load({ fresh: true });
  // This clone may know fewer of the project's ids than the one in which the note was written.
  const kept = identity.matches(earlierIds) ? earlierIds : [];
  return { repos: [...new Set([repository, ...repos])], repoIds: [...new Set([...kept, ...ids])] };
}

/** Names the repository of a note that is not about this one. */
export function otherRepositoryName({ repository }: Context, { repos: [name] }: Note): string {
  if (name === undefined) return "another repository";
  return name.toLowerCase() === repository.toLowerCase() ? `another repository named ${name}` : name;
}
