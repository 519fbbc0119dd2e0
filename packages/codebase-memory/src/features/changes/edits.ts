// Finds the symbols that differ in the files that differ.
import type { FileChange, FileDiff } from "@amk/core/changes";
import { isGenerated } from "@amk/core/files";
import { readProjectText } from "@amk/core/text";
import type { Outlined } from "../../facts/describe-symbols.js";
import { fileDigest } from "../../indexer/parse/file-digest.js";
import { parseFiles } from "../../indexer/parse/pool.js";
import { conventionsOf, languageOf } from "../../languages/catalog.js";
import { identify } from "../../languages/identify.js";
import { loadSemantics } from "../../languages/semantics.js";
import { groupBy } from "../../model/lists.js";
import type { Model, ModelSource, SymbolRow } from "../../model/model.js";
import { compare, type Version } from "./compare.js";

export interface OldFile extends FileDiff {
  /** `undefined` if it was no source file, or cannot be parsed. */
  old: Version | undefined;
  /** The module or package that it was part of. Known if it was removed or moved. */
  formerUnit?: string;
}

/** The path that a change left empty, if any. */
export function gonePathOf({ path, status, was }: FileChange): string | undefined {
  return status === "removed" ? path : was;
}

/** A symbol as it was, as it is, or both. */
export interface Edit {
  before?: Outlined & { path: string };
  now?: SymbolRow;
}

const NOTHING: Version<never> = { lines: [], symbols: [] };

/** Parses only the old versions that the index has no outline of. */
export async function withOldVersions(index: ModelSource, diffs: readonly FileDiff[]): Promise<OldFile[]> {
  const { root } = index;
  const files = await index.query((model) =>
    diffs.map((diff): OldFile => ({ ...diff, old: rememberedVersion(model, diff) })),
  );
  const requests = files.flatMap((file) => {
    const path = file.was ?? file.path;
    const text = file.before;
    if (text === undefined || file.old) return [];
    const language = identify(root, path, text);
    return language ? [{ file, path, language, text, isTracked: true, isReincluded: false }] : [];
  });
  if (requests.length === 0) return files;

  const semanticsOf = files.some(gonePathOf)
    ? await loadSemantics(requests.map(({ language }) => language))
    : undefined;
  await parseFiles(
    { root, maxFileBytes: Infinity, calls: false },
    requests,
    ({ file, path, language, text }, result) => {
      if (result.outcome !== "parsed") return;
      const symbols = result.symbols.filter(({ isLocal }) => !isLocal);
      file.old = versionOf(text, symbols);
      file.formerUnit = semanticsOf?.(language.family).unitOf(path, result.packageName);
    },
  );
  return files;
}

function rememberedVersion(model: Model, { path, was, before }: FileDiff): Version | undefined {
  if (before === undefined) return undefined;
  const symbols = model.formerOutline(was ?? path, fileDigest(before, isGenerated(before)));
  return symbols && versionOf(before, symbols);
}

function versionOf(text: string, symbols: readonly Outlined[]): Version {
  return { lines: text.split("\n"), symbols: symbols.toSorted(inSourceOrder) };
}

export function editsIn(model: Model, files: readonly OldFile[]) {
  const edits: Edit[] = [];
  /** The files whose top level changed. */
  const topLevels = new Set<string>();
  /** Source files of which one version could not be read. */
  const unread: string[] = [];

  for (const { path, was, status, old } of files) {
    if (!languageOf(path) && !old && !model.files.at(path)) continue;
    const current = status === "removed" ? NOTHING : currentVersion(model, path);
    if (!current || (!old && status !== "added")) unread.push(path);
    if (!current) continue;

    const { added, modified, removed, topLevel } = compare(old ?? NOTHING, current);
    const placed = (symbol: Outlined) => ({ ...symbol, path: was ?? path });
    for (const { now, before } of modified) edits.push({ now, before: placed(before) });
    for (const now of added) edits.push({ now });
    for (const before of removed) edits.push({ before: placed(before) });
    if (topLevel) topLevels.add(path);
  }
  const relevant = edits.filter((edit) => !isOpeningOfNamespace(edit));
  return { edits: pairRenamed(relevant, files), topLevels, unread };
}

/** Where each file opens its namespace again, adding or removing that block does not change the namespace. */
function isOpeningOfNamespace({ before, now }: Edit): boolean {
  const symbol = before && now ? undefined : (before ?? now);
  return symbol?.kind === "namespace" && conventionsOf(symbol).reopensNamespaces === true;
}

function currentVersion(model: Model, path: string): Version<SymbolRow> | undefined {
  const file = model.files.at(path);
  if (!file || file.digest === null) return undefined;
  return {
    lines: readProjectText(model.root, path, { maxBytes: Infinity }).split("\n"),
    symbols: model.symbols
      .where({ file: file.id })
      .filter(({ isLocal }) => !isLocal)
      .sort(inSourceOrder),
  };
}

/** A symbol that is gone was renamed or moved if exactly one new symbol has its code, and has the same file or name. */
function pairRenamed(edits: readonly Edit[], files: readonly FileChange[]): Edit[] {
  const newPaths = new Map(files.map(({ was, path }) => [was ?? path, path]));
  const byCode = groupBy(
    edits.filter(({ before, now }) => !before || !now),
    ({ before, now }) => {
      const symbol = before ?? now;
      return `${symbol?.kind} ${symbol?.fingerprint}`;
    },
  );

  const paired = new Set<Edit>();
  const pairs: Edit[] = [];
  for (const alike of byCode.values()) {
    const before = alike.find((edit) => edit.before)?.before;
    const now = alike.find((edit) => edit.now)?.now;
    if (alike.length !== 2 || !before || !now) continue;
    if (newPaths.get(before.path) !== now.path && before.name !== now.name) continue;
    for (const edit of alike) paired.add(edit);
    pairs.push({ before, now });
  }
  return [...edits.filter((edit) => !paired.has(edit)), ...pairs];
}

function inSourceOrder(a: Outlined, b: Outlined): number {
  return a.startLine - b.startLine || (a.qualifiedName < b.qualifiedName ? -1 : 1);
}
