import { existsSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FOLDERS } from "@amk/core/project";
import type { Context, Setup } from "../context.js";
import type { Scope } from "../note/model.js";

/** Personal notes' vectors stay with them, outside any project. */
export type Source = Scope | "documents";

export const scopesOf = ({ shared }: Setup): Scope[] => (shared ? ["team"] : ["team", "personal"]);

export function vectorFileOf({ root, home }: Setup, source: Source) {
  if (source === "personal") return { base: home, folder: "cache/vectors", name: "notes.db" };
  return {
    base: root,
    folder: PRIVATE_FOLDERS.vectors,
    name: source === "team" ? "notes.db" : "documents.db",
  };
}

/** Erases the vectors of notes and wordings that are gone. Those who have none load no code for it. */
export async function eraseStaleVectors(context: Context): Promise<void> {
  const files = scopesOf(context).map((scope) => vectorFileOf(context, scope));
  if (files.some(({ base, folder, name }) => existsSync(join(base, folder, name))))
    (await import("./meaning.js")).keepCurrentVectors(context);
}
