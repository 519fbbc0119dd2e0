import { digest } from "@amk/core/anchors";
import * as v from "valibot";
import type { Context } from "../context.js";
import type { Note } from "../note/model.js";

/** A personal note's paths belong to one repository, and mean nothing in the others. */
export function isForThisRepository(
  { repository, identity, state }: Context,
  { id, scope, repos, repoIds }: Note,
): boolean {
  if (scope === "team") return true;
  if (repoIds.length > 0) return identity.matches(repoIds);
  // A note from amk 1.0.0, or one written by hand, has only the folder's name.
  if (repos[0] === undefined) return true;
  if (repos[0].toLowerCase() !== repository.toLowerCase()) return false;
  const found = state.personal.readJson(ownerFile(id), v.array(v.string()));
  return found === undefined || identity.matches(found);
}

const ownerFile = (id: string) => `owners/${digest(id)}.json`;

/** Call it for a note whose stamps all match here. If it has no ids, that shows which repository of its name it is about. */
export async function recordOwner(
  { identity, state }: Context,
  { id, scope, repos, repoIds }: Note,
): Promise<void> {
  if (scope === "team" || repoIds.length > 0 || repos.length === 0 || state.personal.has(ownerFile(id)))
    return;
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
