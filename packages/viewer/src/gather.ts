import { basename } from "node:path";
import { isAmkError, type Reporter } from "@amk/core";
import { runGit } from "@amk/core/git";
import type { Section } from "./sections.js";
import type { Snapshot } from "./snapshot.js";
import { readChange } from "./sources/change.js";
import { readCode } from "./sources/code.js";
import { readConversations } from "./sources/conversations.js";
import { readNotes } from "./sources/notes.js";
import type { Source } from "./sources/source.js";
import { readSpecs } from "./sources/specs.js";
import { readUsage } from "./sources/usage.js";

interface Gathering extends Reporter {
  root: string;
  source: Source;
  base: string | undefined;
}

export async function gather({ root, source, base, onWarning }: Gathering): Promise<Snapshot> {
  const faults: Snapshot["faults"] = [];

  /** One skill's trouble, such as a damaged store, does not cost the user the other sections. */
  async function attempt<Data>(section: Section, read: (source: Source) => Promise<Data>) {
    try {
      return await read(source);
    } catch (error) {
      if (!isAmkError(error)) throw error;
      const reason = [error.message, error.hint].filter(Boolean).join(" ");
      onWarning?.(`The page has no ${section} section. ${reason}`);
      // A reason may name the user's folders.
      faults.push({ section, reason: source.shared ? undefined : reason });
      return undefined;
    }
  }

  const git = async (...args: string[]) => (await runGit(root, args))?.trim() || undefined;
  // This one was asked for by name, so its failure is the command's.
  const change = base === undefined ? undefined : await readChange(source, base);
  const notes = await attempt("notes", readNotes);
  const first = [
    ...(change?.diff?.items ?? []).map(({ path, qualifiedName }) => `${path}#${qualifiedName}`),
    ...(notes?.items ?? []).flatMap(({ anchors }) => anchors.map(({ anchor }) => anchor)),
  ];
  return {
    project: basename(root),
    branch: await git("branch", "--show-current"),
    commit: await git("rev-parse", "--short", "HEAD"),
    createdAt: new Date().toISOString(),
    shared: source.shared,
    change,
    code: await attempt("code", () => readCode(source, first)),
    notes,
    specs: await attempt("specs", readSpecs),
    conversations: await attempt("conversations", readConversations),
    usage: await attempt("usage", readUsage),
    faults,
  };
}
