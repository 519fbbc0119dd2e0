import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "../errors.js";
import type { PlannedChange } from "./change.js";

type Undo = () => void;

/** Writes every new text beside its file first, so that a full disk or a locked folder shows before any is replaced. */
export function applyChanges(changes: readonly PlannedChange[]): void {
  const undos: Undo[] = [];
  let current: PlannedChange | undefined;
  try {
    for (current of changes) stage(current, undos);
    for (current of changes) assertUnchanged(current);
    for (current of changes) commit(current, undos);
  } catch (error) {
    const isRestored = undos.reverse().map(succeeds).every(Boolean);
    if (isAmkError(error)) throw error;
    const state = isRestored ? "Nothing was changed." : "Some files could not be put back as they were.";
    const why = systemErrorCode(error) ?? messageOf(error);
    throw new AmkError("write_failed", `${current?.path} cannot be written (${why}). ${state}`, {
      hint: "Check its permissions, its folder's, and the free space on the disk.",
      cause: error,
    });
  }
}

const draftOf = (file: string) => `${file}.${process.pid}.amk-draft`;

function stage({ file, after, mode }: PlannedChange, undos: Undo[]): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  // Renaming would replace a file that its owner made read-only.
  if (existing) accessSync(file, constants.W_OK);
  if (!after) return;

  makeFolder(dirname(file), undos);
  undos.push(() => rmSync(draftOf(file), { force: true }));
  writeFileSync(draftOf(file), after, { flag: "wx", mode: existing?.mode ?? mode, flush: true });
  if (existing) chmodSync(draftOf(file), existing.mode);
}

function makeFolder(folder: string, undos: Undo[]): void {
  if (existsSync(folder)) return;
  makeFolder(dirname(folder), undos);
  mkdirSync(folder);
  undos.push(() => rmdirSync(folder));
}

function assertUnchanged({ path, file, before }: PlannedChange): void {
  const now = existsSync(file) ? readFileSync(file) : undefined;
  if (now && before ? now.equals(before) : now === before) return;
  throw new AmkError("file_changed", `${path} changed while amk was working. Nothing was written.`, {
    hint: "Run the command again.",
  });
}

function commit({ file, before, after }: PlannedChange, undos: Undo[]): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  const undo = () => (before ? writeFileSync(file, before, { mode: existing?.mode }) : rmSync(file));

  // Renaming would part the file from its other hard links, or give it a new owner.
  if (after && existing && (existing.nlink > 1 || existing.uid !== statSync(draftOf(file)).uid)) {
    undos.push(undo);
    rmSync(draftOf(file));
    writeFileSync(file, after);
    return;
  }
  if (after) renameSync(draftOf(file), file);
  else rmSync(file);
  undos.push(undo);
}

function succeeds(undo: Undo): boolean {
  try {
    undo();
    return true;
  } catch {
    return false;
  }
}
