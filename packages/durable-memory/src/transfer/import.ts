import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { stampAnchors, whyUnusable } from "@amk/core/anchors";
import type { Page } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import { readText } from "@amk/core/text";
import { repositoryFields } from "../anchors/repository.js";
import { readNotebook, type Context } from "../context.js";
import { Changes } from "../edit/changes.js";
import { requireText } from "../errors.js";
import type { Scope } from "../note/model.js";
import { parseNote } from "../note/parse.js";
import { formatNote, type Draft } from "../note/write.js";
import { isNoteName } from "../store/names.js";
import { adr } from "./adr.js";
import { agentlore } from "./agentlore.js";
import { bridge } from "./bridge.js";
import { engmem } from "./engmem.js";
import { hostMemory, MEMORY_FILE } from "./host-memory.js";
import { pythonKit } from "./python-kit.js";
import { SOURCES, type Incoming, type Source, type SourceFile, type SourceName } from "./source.js";

export interface ImportOptions {
  /** Defaults to what the files look like. */
  from?: SourceName;
  /** Defaults to `personal` for engmem, Agent-Memory-Bridge and a host's memory, and to `team` for the others. */
  scope?: Scope;
  dryRun?: boolean;
  /** Where a relative path starts. Defaults to the root. */
  cwd?: string;
}

/** Its items are the new notes. */
export interface ImportReport extends Page<{ id: string; path: string; unstamped: boolean }> {
  from: SourceName;
  scope: Scope;
  /** Notes whose ids were there already, and which were left as they are. */
  existing: number;
  skipped: { path: string; line: number; reason: string }[];
}

/** What `export` wrote. */
const amk: Source = {
  scope: "team",
  recognises: ({ text }) => /^\s*---\n(?:(?!---\n).*\n)*?format: \d/.test(text),
  read({ text, name }) {
    const { note, faults } = parseNote(text, { path: name, scope: "team" });
    if (faults[0]) throw new Error(faults[0].message);
    return [{ draft: { ...note, status: note.status === "active" ? undefined : note.status }, line: 1 }];
  },
};

const READERS: Record<SourceName, Source> = {
  agentlore,
  engmem,
  amk,
  "agent-memory-bridge": bridge,
  "agent-memory-kit": pythonKit,
  host: hostMemory,
  adr,
};
/** Where each program keeps its files, under the folder that a user is likely to name. */
const USUAL_FOLDERS = [".memory", "sessions", ".", "doc/adr", "docs/adr", "docs/decisions"];

/** Copies another program's notes, and changes nothing there. Safe to repeat. */
export async function importNotes(
  context: Context,
  path: string,
  options: ImportOptions,
): Promise<ImportReport> {
  const { from, files, skipped } = findSource(
    context,
    resolve(options.cwd ?? context.root, requireText(path, "path")),
    options.from,
  );
  const source = READERS[from];
  const { scope = source.scope } = options;
  const notebook = readNotebook(context);
  const changes = new Changes(context);
  const report: ImportReport = { from, scope, items: [], total: 0, existing: 0, skipped };

  const project = source.isAboutProject && scope === "personal" ? await repositoryFields(context, []) : {};

  const attempt = async (file: SourceFile, line: number, work: () => unknown) => {
    try {
      await work();
    } catch (error) {
      skipped.push({ path: file.path, line, reason: messageOf(error).replace(" Nothing was written.", "") });
    }
  };
  const take = async (incoming: Incoming) => {
    if (notebook.get(incoming.draft.id) || report.items.some(({ id }) => id === incoming.draft.id)) {
      report.existing++;
      return;
    }
    const draft = { ...(await settle(context, incoming, scope)), ...project };
    // These sources often give no date.
    if (source.isAboutProject) draft.created ??= context.today;
    const { note } = changes.create(scope, draft.id, formatNote(draft));
    const unstamped =
      notebook.lifeOf(note, context.today) === "live" &&
      note.anchors.length > Object.keys(note.stamps).length;
    report.total = report.items.push({ id: note.id, path: note.path, unstamped });
  };
  for (const file of files) {
    await attempt(file, 1, async () => {
      if (!source.recognises(file, files)) throw new Error(`It does not look like one of ${from}'s files.`);
      for (const incoming of source.read(file, files, context.root))
        await attempt(file, incoming.line, () => take(incoming));
    });
  }
  if (!options.dryRun) changes.apply();
  return report;
}

/** Importing must not make a stale note look fresh, so only code that is known to be unchanged is stamped. */
async function settle(context: Context, incoming: Incoming, scope: Scope): Promise<Draft> {
  const { anchors = [], repos = [], provenance = "stated" } = incoming.draft;
  const draft = { ...incoming.draft, provenance };
  if (anchors.length === 0 || anchors.some(whyUnusable)) return draft;

  const isElsewhere = repos.length === 1 && repos[0]?.toLowerCase() !== context.repository.toLowerCase();
  if (isElsewhere && scope === "personal") return draft;
  if (scope === "personal" && repos.length <= 1) Object.assign(draft, await repositoryFields(context, []));
  if (!(await incoming.isVouchedFor?.(context))) return draft;

  const stampings = [...(await stampAnchors(context, anchors))];
  return {
    ...draft,
    stamps: Object.fromEntries(stampings.flatMap(([anchor, { stamp }]) => (stamp ? [[anchor, stamp]] : []))),
  };
}

function findSource(context: Context, path: string, wanted: SourceName | undefined) {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  for (const folder of isFile ? [undefined] : USUAL_FOLDERS) {
    const { files, skipped } = readAll(
      context,
      folder === undefined ? withTopics(context, path) : markdownIn(join(path, folder)),
    );
    const names = wanted ? [wanted] : SOURCES;
    const from = names.find((name) => files.some((file) => READERS[name].recognises(file, files)));
    if (from) return { from, files, skipped };
  }
  throw new AmkError(
    "nothing_to_import",
    `${path} holds nothing that amk can import${wanted ? ` from ${wanted}` : ""}.`,
    {
      hint: "Name agentlore's .memory folder, an engmem store, a MEMORY.md, a folder of ADRs, or an export of Agent-Memory-Bridge or amk.",
    },
  );
}

/** A host's MEMORY.md is an index of the files beside it. One in the project lies among other documents. */
function withTopics({ root }: Context, file: string): string[] {
  const isIndex =
    basename(file) === MEMORY_FILE &&
    /^memor(y|ies)$/.test(basename(dirname(file))) &&
    projectPath(root, file) === undefined;
  return isIndex ? markdownIn(dirname(file)) : [file];
}

function markdownIn(folder: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder)
    .filter(isNoteName)
    .sort()
    .map((name) => join(folder, name));
}

function readAll({ root }: Context, paths: readonly string[]) {
  const files: SourceFile[] = [];
  const skipped: ImportReport["skipped"] = [];
  for (const file of paths) {
    const name = basename(file);
    const path = projectPath(root, file) ?? name;
    try {
      files.push({ path, name, text: readText(file) });
    } catch (error) {
      skipped.push({ path, line: 1, reason: messageOf(error) });
    }
  }
  return { files, skipped };
}
