// Finds the symbols that differ in the files that differ.
import type { FileChange, FileDiff } from "@amk/core/changes";
import { isGenerated } from "@amk/core/files";
import { readProjectSource } from "../../indexer/source-files.js";
import type { Outlined } from "../../facts/describe-symbols.js";
import { fileDigest } from "../../indexer/parse/file-digest.js";
import { parseFiles } from "../../indexer/parse/pool.js";
import { conventionsOf, languageOf, type Family } from "../../languages/catalog.js";
import { identify } from "../../languages/identify.js";
import { cellAt, cellHeadings, isNotebook, sourceText } from "../../languages/notebooks.js";
import { loadSemantics } from "../../languages/semantics.js";
import { groupBy } from "../../model/lists.js";
import type { Model, ModelSource, SymbolRow } from "../../model/model.js";
import { isGeneratedAccessor, ownerNameOf } from "../../model/symbols.js";
import { isField } from "../../model/text/spellings.js";
import { compare, nestedOnlyIn, type Version } from "./compare.js";
import { DATA_KINDS, pairRenamed, slotFinder } from "./renames.js";
import { withSchemaEdits } from "./schema-edits.js";

export interface OldFile extends FileDiff {
  /** `undefined` if it was no source file, or cannot be parsed. */
  old: Version | undefined;
  /** The module or package that it was part of. Known if it was removed or moved. */
  formerUnit?: string;
  /** For a notebook: where its cells started. */
  formerCells?: number[];
}

/** The path that a change left empty, if any. */
export function gonePathOf({ path, status, was }: FileChange): string | undefined {
  return status === "removed" ? path : was;
}

/** A symbol as it was, as it is, or both. */
export interface Edit {
  /** `family` is given where the path does not show it. */
  before?: Outlined & {
    path: string;
    family?: Family;
    inCell?: { cell: number; line: number; endLine: number };
  };
  now?: SymbolRow;
  /** For a field that was added or removed, its place among the other members. */
  slot?: string;
}

const NOTHING: Version<never> = { lines: [], symbols: [], nested: [] };

/** Parses only the old versions that the index has no outline of. */
export async function withOldVersions(index: ModelSource, diffs: readonly FileDiff[]): Promise<OldFile[]> {
  const { root } = index;
  const files = await index.query((model) =>
    diffs.map(asSource).map((diff): OldFile => ({ ...diff, old: rememberedVersion(model, diff) })),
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
      file.old = versionOf(text, result.symbols);
      file.formerUnit = semanticsOf?.(language.family).unitOf(path, result.packageName);
    },
  );
  return files;
}

function asSource(diff: FileDiff): Omit<OldFile, "old"> {
  const { before, path, was = path } = diff;
  if (before === undefined || !isNotebook(was)) return diff;
  return { ...diff, before: sourceText(was, before), formerCells: cellHeadings(before) };
}

/** A symbol that left a notebook is placed among the cells that it had then. */
function inCellOf({ line, endLine }: Outlined, headings: readonly number[] = []) {
  const found = cellAt(headings, line);
  return found && { cell: found.cell, line: line - found.heading, endLine: endLine - found.heading };
}

function rememberedVersion(model: Model, { path, was, before }: FileDiff): Version | undefined {
  if (before === undefined) return undefined;
  const symbols = model.formerOutline(was ?? path, fileDigest(before, isGenerated(before)));
  return symbols && versionOf(before, symbols);
}

function versionOf<Item extends Outlined>(text: string, all: readonly Item[]): Version<Item> {
  const sorted = all.toSorted(inSourceOrder);
  return {
    lines: text.split("\n"),
    symbols: sorted.filter(({ isLocal }) => !isLocal),
    nested: sorted.filter(({ isLocal, kind }) => isLocal && (kind === "function" || kind === "method")),
  };
}

export function editsIn(model: Model, files: readonly OldFile[]) {
  const edits: Edit[] = [];
  /** The files whose top level changed. */
  const topLevels = new Set<string>();
  /** Source files of which one version could not be read. */
  const unread: string[] = [];

  for (const { path, was, status, old, formerCells } of files) {
    if (!languageOf(path) && !old && !model.files.at(path)) continue;
    const current = status === "removed" ? NOTHING : currentVersion(model, path);
    if (!current || (!old && status !== "added")) unread.push(path);
    if (!current) continue;

    const { added, modified, removed, topLevel } = compare(old ?? NOTHING, current);
    const placed = (symbol: Outlined) => ({
      ...symbol,
      path: was ?? path,
      inCell: inCellOf(symbol, formerCells),
    });
    for (const { now, before } of modified) edits.push({ now, before: placed(before) });
    const [slotNow, slotBefore] = [
      slotFinder(current.symbols, added),
      slotFinder(old?.symbols ?? [], removed),
    ];
    for (const now of added) edits.push({ now, slot: slotNow(now) });
    for (const before of removed) edits.push({ before: placed(before), slot: slotBefore(before) });
    if (old && !model.files.at(path)?.isTest) {
      for (const now of nestedOnlyIn(current, old)) edits.push({ now });
      for (const before of nestedOnlyIn(old, current)) edits.push({ before: placed(before) });
    }
    if (topLevel) topLevels.add(path);
  }
  const relevant = edits.filter((edit) => !isOpeningOfNamespace(edit));
  // A new nested function is only a change to the function around it.
  const paired = pairRenamed(withoutFieldsOfWholeTypes(relevant), files).filter(
    ({ before, now }) => before ?? !now?.isLocal,
  );
  return { edits: withSchemaEdits(model, files, paired), topLevels, unread };
}

/** Returns a function that gives the edits of the accessors which are generated for an edited field. */
export function accessorFinder(edits: readonly Edit[]): (field: Edit) => Edit[] {
  const placeOf = (symbol: Edit["before"] | SymbolRow) => symbol && `${symbol.path}:${symbol.line}`;
  const sides = (["before", "now"] as const).map((side) => ({
    side,
    byLine: groupBy(edits, (edit) => placeOf(edit[side]) ?? ""),
  }));
  return (edit) =>
    sides.flatMap(({ side, byLine }) => {
      const field = edit[side];
      if (!field || !isField(field)) return [];
      return (byLine.get(placeOf(field) ?? "") ?? []).filter(
        ({ [side]: other }) => other && isGeneratedAccessor(other, [field]),
      );
    });
}

/** A type or an object that is added or removed as a whole stands for its fields and constants. */
function withoutFieldsOfWholeTypes(edits: readonly Edit[]): Edit[] {
  const keyOf = ({ before, now }: Edit, name: string) =>
    `${Boolean(before)} ${Boolean(now)} ${(before ?? now)?.path} ${name}`;
  const owners = edits.filter(({ before, now }) => (before ?? now)?.kind !== "namespace");
  const whole = new Set(owners.map((edit) => keyOf(edit, (edit.before ?? edit.now)?.qualifiedName ?? "")));
  return edits.filter((edit) => {
    const symbol = edit.before && edit.now ? undefined : (edit.before ?? edit.now);
    return !symbol || !DATA_KINDS.has(symbol.kind) || !whole.has(keyOf(edit, ownerNameOf(symbol)));
  });
}

/** Where each file opens its namespace again, adding or removing that block does not change the namespace. */
function isOpeningOfNamespace({ before, now }: Edit): boolean {
  const symbol = before && now ? undefined : (before ?? now);
  return symbol?.kind === "namespace" && conventionsOf(symbol).reopensNamespaces === true;
}

function currentVersion(model: Model, path: string): Version<SymbolRow> | undefined {
  const file = model.files.at(path);
  if (!file || file.digest === null) return undefined;
  const text = readProjectSource(model.root, path, Infinity);
  return versionOf(text, model.symbols.where({ file: file.id }));
}

function inSourceOrder(a: Outlined, b: Outlined): number {
  return a.startLine - b.startLine || (a.qualifiedName < b.qualifiedName ? -1 : 1);
}
