import type { Context } from "../context.js";
import type { Note } from "../note/model.js";

/** A personal note's paths belong to one repository, and mean nothing in the others. */
export function isForThisRepository(
  { repository, identity }: Context,
  { scope, repos, repoIds }: Note,
): boolean {
  if (scope === "team") return true;
  if (repoIds.length > 0) return identity.matches(repoIds);
  // A note from amk 1.0.0, or one written by hand, has only the folder's name.
  return repos[0] === undefined || repos[0].toLowerCase() === repository.toLowerCase();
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
