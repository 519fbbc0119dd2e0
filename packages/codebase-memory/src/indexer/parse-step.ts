import type { ListedFile } from "@amk/core/files";
import type { Import } from "../facts/model.js";
import type { ParsedFile, SkippedFile } from "../facts/parsed-file.js";
import { EVERY_UNIT, changedNames } from "../facts/surface.js";
import { languageOf } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";
import { identify } from "../languages/identify.js";
import { loadSemantics } from "../languages/semantics.js";
import { decodeSurface, readSurface } from "../store/facts.js";
import { storedFiles } from "../store/files.js";
import { forgetOutlines, keepOutline } from "../store/former-outlines.js";
import { replaceImports } from "../store/imports.js";
import { writeBytes } from "../store/meta.js";
import { replaceSharedNames } from "../store/shared-names.js";
import { keepTestVerdict } from "../store/tests.js";
import { eraseFile, writeFile } from "../store/write-files.js";
import { EarlyResolver } from "./early-resolver.js";
import { parseQueues } from "./parse/pool.js";
import type { ParseRequest } from "./parse/protocol.js";
import { Queues } from "./parse/queues.js";
import { missingPreludes } from "./preludes.js";
import type { Update } from "./update-context.js";

export interface ParseOutcome {
  added: string[];
  changed: string[];
  removed: string[];
  /** The imports of each file that was parsed anew, by its id. */
  imports: Map<number, Import[]>;
  /** A file now declares itself part of another unit, so any import may lead elsewhere. */
  unitsChanged: boolean;
  /** The files whose imports are stored already. */
  linked: ReadonlySet<number>;
}

/** Brings the stored files in line with the `candidates`. Only those in `mayHaveChanged` are read. */
export async function parseChanges(
  update: Update,
  project: Project,
  candidates: readonly ListedFile[],
  mayHaveChanged: ReadonlySet<string>,
): Promise<ParseOutcome> {
  const { database, root, settings, invalidation } = update;
  const rows = storedFiles(database);
  const stored = new Map(rows.map((row) => [row.path, row]));
  const outcome: ParseOutcome = {
    added: [],
    changed: [],
    removed: [],
    imports: new Map(),
    unitsChanged: false,
    linked: new Set(),
  };
  let lastId = rows.reduce((highest, { id }) => Math.max(highest, id), 0);

  const present = new Set<string>();
  const requests: ParseRequest[] = [];
  for (const { path, tracked: isTracked, reincluded: isReincluded } of candidates) {
    const before = stored.get(path);
    const language =
      mayHaveChanged.has(path) || (!before && languageOf(path)) ? identify(root, path) : undefined;
    const knownDigest = before?.digest ?? undefined;
    if (language) requests.push({ path, language, knownDigest, isTracked, isReincluded });
    if (language || !mayHaveChanged.has(path)) present.add(path);
  }

  for (const { id, path, family, unit } of rows.filter((row) => !present.has(row.path))) {
    invalidation.names(family, unit, changedNames(readSurface(database, id), undefined));
    invalidation.names(family, EVERY_UNIT, replaceSharedNames(database, id, []));
    eraseFile(database, id);
    forgetOutlines(database, path);
    replaceImports(database, id, []);
    outcome.removed.push(path);
  }

  const semanticsOf = await loadSemantics(requests.map(({ language }) => language));

  const preludes = await missingPreludes(database, requests, semanticsOf);
  const queues = new Queues([...preludes, ...requests]);
  const early =
    rows.length === 0
      ? await EarlyResolver.create(update, project, queues, requests, semanticsOf)
      : undefined;

  function store({ path, language }: ParseRequest, result: ParsedFile | SkippedFile): void {
    const before = stored.get(path);
    if (result.outcome === "skipped" && before?.problem === result.reason) return;
    const id = before?.id ?? ++lastId;
    const parsed = result.outcome === "parsed" ? result : undefined;
    const unit = semanticsOf(language.family).unitOf(path, parsed?.packageName);
    const hasMoved = before !== undefined && (before.unit !== unit || before.family !== language.family);
    outcome.unitsChanged ||= hasMoved;

    // In a first build, nothing has been resolved that a change could affect.
    if (rows.length > 0) {
      const [old, current] = [readSurface(database, id), parsed && decodeSurface(parsed.surface)];
      if (hasMoved) invalidation.names(before.family, before.unit, changedNames(old, undefined));
      invalidation.names(language.family, unit, changedNames(hasMoved ? undefined : old, current));
    }
    const restoreVerdict = before && keepTestVerdict(database, id);
    if (before) {
      keepOutline(database, id);
      eraseFile(database, id);
    }
    writeFile(database, { id, path, language, unit }, result);
    restoreVerdict?.();
    if (hasMoved) invalidation.names(before.family, EVERY_UNIT, replaceSharedNames(database, id, []));
    const reshared = replaceSharedNames(database, id, parsed?.sharedNames ?? []);
    invalidation.names(language.family, EVERY_UNIT, reshared);
    if (reshared.length > 0 && semanticsOf(language.family).importsSharedNames) outcome.unitsChanged = true;
    invalidation.file(id);
    outcome.imports.set(id, parsed?.imports ?? []);
    early?.add({ id, path, family: language.family, unit }, parsed?.imports);
    (before ? outcome.changed : outcome.added).push(path);
  }

  let done = 0;
  let preludesToCome = preludes.length;
  await parseQueues({ root, ...settings }, queues, (request, result) => {
    if (request.text === undefined) {
      if (result.outcome === "parsed" || result.outcome === "skipped") store(request, result);
      update.onProgress?.({ step: "Parsing", done: ++done, total: requests.length });
    } else if (result.outcome === "parsed") {
      writeBytes(database, request.path, result.surface);
      preludesToCome--;
    }
    if (preludesToCome === 0) early?.work();
  });
  return early ? { ...outcome, linked: early.linked } : outcome;
}
