// A new worktree, or a return to a branch, changes many files at once, and some other index usually has them already.
// The update then starts from that index's rows. Only a digest of a file's present text shows that a row still holds.
import { hash } from "node:crypto";
import { join } from "node:path";
import type { ListedFile } from "@amk/core/files";
import type { Database } from "@amk/core/sqlite";
import { EVERY_UNIT, changedNames } from "../facts/surface.js";
import { identify } from "../languages/identify.js";
import { AttachedIndex, fileVersions, versionOf, type FileVersion } from "../store/copy-index.js";
import { keepEarlierIndex } from "../store/earlier-indexes.js";
import { decodeSurface } from "../store/facts.js";
import { countFiles } from "../store/files.js";
import { forgetOutlines } from "../store/former-outlines.js";
import { readRecord, type LinkInputs } from "../store/meta.js";
import { otherIndexes, readOtherIndex, type OtherIndex } from "../store/other-indexes.js";
import { eraseTerms } from "../store/terms.js";
import { eraseWordFilter } from "../store/word-filters.js";
import { examine, explain } from "./parse/examine.js";
import { prepareParser } from "./parse/pool.js";
import { readSource } from "./source-files.js";
import type { Update } from "./update-context.js";

/** Copying an index costs about as much as parsing this share of its files, and resolving what depends on them. */
const LARGE_SHARE = 0.01;
const MIN_LARGE_CHANGE = 5;

/** By path. */
type Versions = Map<string, string>;

export interface HeadStart {
  /** The files that must still be read. */
  toRead: ReadonlySet<string>;
  /** If the index now has another's rows: the files that it had before. */
  replaced?: FileVersion[];
  /** What the imports in those rows were linked with. It is absent if some rows were left out. */
  linkInputs?: LinkInputs;
}

/** Before a large change, keeps a copy of the index, and takes the rows of the other index that saves most parsing. */
export function takeHeadStart(
  update: Update,
  sources: readonly ListedFile[],
  mayHaveChanged: ReadonlySet<string>,
): HeadStart {
  const { database, root } = update;
  const storedCount = countFiles(database);
  const large = Math.max(MIN_LARGE_CHANGE, storedCount * LARGE_SHARE);
  const mayBeLarge = mayHaveChanged.size + Math.max(0, storedCount - sources.length) >= large;
  if (storedCount > 0 && !mayBeLarge) return { toRead: mayHaveChanged };
  const others = otherIndexes(database, root);
  if (storedCount === 0 && others.length === 0) return { toRead: mayHaveChanged };

  const own = fileVersions(database);
  const present = presentVersions(update, sources, mayHaveChanged, own);
  const unchanged = matching(own, present);
  if (own.length - unchanged.length >= large && !update.dryRun) {
    const state = JSON.stringify([update.settings.calls, own.map(({ path, version }) => [path, version])]);
    keepEarlierIndex(database, hash("sha1", state, "hex"));
  }

  const best = closestIndex(update, others, present, storedCount > 0 ? unchanged.length + large : 1);
  if (!best) return { toRead: except(unchanged, mayHaveChanged) };
  if (best.count < present.size) prepareParser();

  const kept = new Set(unchanged);
  for (const file of own) {
    eraseWordFilter(database, file.path);
    if (!kept.has(file)) eraseTerms(database, file.path);
    if (!present.has(file.path)) forgetOutlines(database, file.path);
  }
  const { held, linkInputs } = copyRows(update, best.index, present);
  const paths = sources.map(({ path }) => path);
  return { toRead: except(held, paths), replaced: own, linkInputs };
}

function except(files: readonly FileVersion[], paths: Iterable<string>): Set<string> {
  const rest = new Set(paths);
  for (const { path } of files) rest.delete(path);
  return rest;
}

/** How the files differ from those that the index had before it took another's rows. */
export function changesSince(database: Database, replaced: readonly FileVersion[]) {
  const before = new Map(replaced.map(({ path, version }) => [path, version]));
  const [added, changed]: [string[], string[]] = [[], []];
  for (const { path, version } of fileVersions(database)) {
    if (before.get(path) !== version) (before.has(path) ? changed : added).push(path);
    before.delete(path);
  }
  return { added, changed, removed: [...before.keys()] };
}

function presentVersions(
  { root, settings: { maxFileBytes } }: Update,
  sources: readonly ListedFile[],
  mayHaveChanged: ReadonlySet<string>,
  own: readonly FileVersion[],
): Versions {
  function read({ path, tracked: isTracked, reincluded: isReincluded }: ListedFile) {
    try {
      return examine(readSource(join(root, path), maxFileBytes), { isTracked, isReincluded });
    } catch (error) {
      return explain(error, maxFileBytes);
    }
  }
  function versionOnDisk(file: ListedFile): string | undefined {
    const language = identify(root, file.path);
    const found = language && read(file);
    if (!language || !found) return undefined;
    return versionOf(language.name, "digest" in found ? found.digest : `${found.reason} ${found.detail}`);
  }

  const stored = new Map(own.map(({ path, version }) => [path, version]));
  const versions: Versions = new Map();
  for (const file of sources) {
    const version = mayHaveChanged.has(file.path) ? versionOnDisk(file) : stored.get(file.path);
    if (version !== undefined) versions.set(file.path, version);
  }
  return versions;
}

function matching(files: readonly FileVersion[], present: Versions): FileVersion[] {
  return files.filter(({ path, version }) => present.get(path) === version);
}

/** The index that has most of the present files, if that is at least `enough`. */
function closestIndex(
  { settings }: Update,
  others: readonly OtherIndex[],
  present: Versions,
  enough: number,
) {
  let best: { index: OtherIndex; count: number } | undefined;
  for (const index of others) {
    if ((best?.count ?? enough - 1) >= present.size) break;
    const count = readOtherIndex(index, (other) =>
      readRecord(other, "settings")?.calls === settings.calls
        ? matching(fileVersions(other), present).length
        : 0,
    );
    if (count !== undefined && count >= enough && count > (best?.count ?? 0)) best = { index, count };
  }
  return best;
}

/**
 * Returns the files whose rows hold. The other rows are then replaced like those of any edited or deleted file, which
 * resolves again only what depends on them. Those of a file that git does not track there are never copied.
 */
function copyRows({ database, settings, invalidation }: Update, index: OtherIndex, present: Versions) {
  const other = new AttachedIndex(database, index, settings.calls);
  const { files } = other;
  const held = new Set(matching(files, present));
  const differing = files.filter((file) => !held.has(file));
  const tracked = new Set(
    differing.length > 0 ? other.listed.flatMap((file) => (file.tracked ? file.path : [])) : [],
  );
  const omitted = differing.filter(({ path }) => !tracked.has(path));

  for (const { id, family, unit } of omitted) {
    const surface = other.surfaceOf(id);
    invalidation.names(family, unit, changedNames(surface && decodeSurface(surface), undefined));
    invalidation.names(family, EVERY_UNIT, other.sharedNamesOf(id));
  }
  other.copy(
    omitted.map(({ id }) => id),
    differing.map(({ id }) => id),
  );
  return { held: [...held], linkInputs: omitted.length === 0 ? other.linkInputs : undefined };
}
