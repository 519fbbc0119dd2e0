import { lstatSync, mkdirSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { AmkError, type Reporter } from "@amk/core";
import { hideFromGit } from "@amk/core/git";
import { Draft, projectPath, syncFolder } from "@amk/core/project";
import { writeArchive, type NewEntry } from "./archive.js";
import { capture, listFiles } from "./capture.js";
import { digestOfFile } from "./digest.js";
import { explainNoRoom, withTemporaries } from "./disk.js";
import type { Cipher } from "./encryption.js";
import { entryName, FORMAT, MANIFEST_NAME, summarise } from "./manifest.js";
import type { ItemSummary, ListedItem, Manifest } from "./manifest.js";
import { assertKnown, assertTrusted, belongsTo, projectName, type Place } from "./places.js";

export interface BackupRequest extends Reporter {
  root: string;
  file: string;
  include: readonly string[];
  exclude: readonly string[];
  mayOverwrite: boolean;
  /** Called once the request is known to be sound, since it may ask for a passphrase. */
  cipher(): Promise<Cipher | undefined>;
}

export interface BackupReport {
  file: string;
  bytes: number;
  encrypted: boolean;
  items: (ItemSummary & { description: string })[];
  total: number;
  leftOut: { name: string; reason: string }[];
}

/** The archive appears whole or not at all, so a failure never harms an earlier backup of that name. */
export async function createBackup(places: readonly Place[], request: BackupRequest): Promise<BackupReport> {
  const { root, file, include, exclude } = request;
  assertKnown([...include, ...exclude], places);
  assertDestination(places, request);
  const isChosen = ({ name, optional }: Place) =>
    !exclude.includes(name) && (!optional || include.includes(name));
  const chosen = places.filter(isChosen);
  for (const place of chosen) await assertTrusted(place);
  const encrypt = await request.cipher();

  return withTemporaries(async (temporaries) => {
    // Not beside the archive, whose disk may be the reason for encrypting it.
    // A later backup removes a draft that a kill left behind.
    const work = new Draft(join(tmpdir(), "backup"));
    temporaries.push(work.folder);
    const staging = dirname(work.path);

    const staged = await stage(chosen, staging, projectName(root), request).catch((error: unknown) => {
      throw explainNoRoom(error, `a working copy in ${tmpdir()}`);
    });
    mkdirSync(dirname(file), { recursive: true });
    const hidden = encrypt ? undefined : await hideFromGit(file);
    if (hidden) request.onWarning?.(hidden);
    const draft = new Draft(file);
    temporaries.push(draft.folder);
    const bytes = await writeArchive(draft.path, withProgress(staged.entries, request), encrypt).catch(
      (error: unknown) => {
        throw explainNoRoom(error, file);
      },
    );
    renameSync(draft.path, file);
    syncFolder(dirname(file));

    // What was excluded is not looked at: it may have been excluded because it cannot be read.
    const isWorthNaming = (place: Place) => exclude.includes(place.name) || listFiles(place).files.size > 0;
    const unchosen = places.filter((place) => !isChosen(place) && isWorthNaming(place));
    const leftOut = [...unchosen.map((place) => describeUnchosen(place, exclude)), ...staged.skipped];
    const { items } = staged;
    return { file, bytes, encrypted: encrypt !== undefined, items, total: items.length, leftOut };
  });
}

async function stage(places: readonly Place[], staging: string, project: string, { onWarning }: Reporter) {
  const manifest: Manifest = { ...FORMAT, createdAt: new Date().toISOString(), project, items: [] };
  const manifestFile = join(staging, MANIFEST_NAME);
  const entries: NewEntry[] = [{ name: MANIFEST_NAME, file: manifestFile }];
  const items: BackupReport["items"] = [];
  const skipped: BackupReport["leftOut"] = [];

  for (const place of places) {
    const { name, description, location } = place;
    const captured = await capture(await collected(place, staging), staging);
    for (const { path, reason } of captured.skipped) skipped.push({ name: join(location, path), reason });
    if (!captured.isSettled)
      onWarning?.(`${location} never stopped changing, so its files are of different moments.`);
    if (captured.copies.length === 0) continue;

    const item: ListedItem = { name, files: [] };
    for (const { path, copy, stats } of captured.copies) {
      // A time that a faulty clock or tool left could be one that no manifest may hold.
      const modifiedAt = new Date(Math.max(0, Math.min(stats.mtimeMs, Date.now()))).toISOString();
      item.files.push({ path, ...(await digestOfFile(copy)), modifiedAt });
      entries.push({ name: entryName(name, path), file: copy });
    }
    manifest.items.push(item);
    items.push({ ...summarise(item), description });
  }

  if (items.length === 0) {
    throw new AmkError("nothing_to_back_up", "There is no private data to back up, so no file was written.", {
      hint: `It looked in: ${places.map(({ location }) => location).join(", ") || "no folder"}.`,
    });
  }
  writeFileSync(manifestFile, `${JSON.stringify(manifest, null, 2)}\n`);
  return { entries, items, skipped };
}

/** The place itself or, where some of its data waits elsewhere and cannot be moved, a whole copy of it. */
async function collected(place: Place, staging: string): Promise<Place> {
  if ((await place.collect?.()) ?? true) return place;
  const location = mkdtempSync(join(staging, "collected-"));
  await place.copyTo?.(location);
  return { ...place, location };
}

function* withProgress(entries: readonly NewEntry[], { onProgress }: Reporter): Generator<NewEntry> {
  for (const [done, entry] of entries.entries()) {
    onProgress?.({ step: "Archiving", done, total: entries.length });
    yield entry;
  }
}

function describeUnchosen({ name }: Place, exclude: readonly string[]) {
  return { name, reason: exclude.includes(name) ? "it was excluded" : `it needs --include ${name}` };
}

function assertDestination(places: readonly Place[], { file, mayOverwrite }: BackupRequest): void {
  const invalid = (message: string, hint: string) =>
    new AmkError("invalid_input", message, { kind: "usage", hint });
  const holder = places.find((place) => {
    const path = projectPath(place.location, file);
    return path !== undefined && belongsTo(place, path);
  });
  if (holder) throw invalid(`${file} would be part of ${holder.name}.`, "Choose another folder.");

  const existing = lstatSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile())
    throw invalid(`${file} is not a regular file.`, "Name a file, such as amk-backup.tar.gz.");
  if (existing && !mayOverwrite)
    throw new AmkError("file_exists", `${file} already exists.`, {
      hint: "Choose another name, or add --overwrite.",
    });
}
