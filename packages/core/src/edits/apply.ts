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
import { basename, dirname } from "node:path";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "../errors.js";
import { Draft } from "../project/draft.js";
import { syncFolder } from "../project/sync.js";
import type { PlannedChange } from "./change.js";

type Undo = () => void;

/**
 * Writes every new text beside its file first, so that a full disk or a locked folder shows before any is replaced.
 * Returns once the disk has all of the changes.
 */
export function applyChanges(changes: readonly PlannedChange[]): void {
  const undos: Undo[] = [];
  const drafts = new Map<PlannedChange, Draft | undefined>();
  let current: PlannedChange | undefined;
  try {
    for (current of changes) drafts.set(current, stage(current, undos));
    for (current of changes) assertUnchanged(current);
    // A process that is killed halfway must not leave files without the rules that hide them.
    const inOrder = changes.toSorted((a, b) => Number(addsIgnoreRules(b)) - Number(addsIgnoreRules(a)));
    for (current of inOrder) commit(current, drafts.get(current), undos);
    for (const draft of drafts.values()) draft?.discard();
    for (const folder of new Set(changes.map(({ file }) => dirname(file)))) syncFolder(folder);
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

const addsIgnoreRules = ({ file, after }: PlannedChange) =>
  after !== undefined && basename(file) === ".gitignore";

function stage({ file, after, mode }: PlannedChange, undos: Undo[]): Draft | undefined {
  const existing = statSync(file, { throwIfNoEntry: false });
  // Renaming would replace a file that its owner made read-only.
  if (existing) accessSync(file, constants.W_OK);
  if (!after) return undefined;

  makeFolder(dirname(file), undos);
  const draft = new Draft(file);
  undos.push(() => draft.discard());
  writeFileSync(draft.path, after, { flag: "wx", mode: existing?.mode ?? mode, flush: true });
  if (existing) chmodSync(draft.path, existing.mode);
  return draft;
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

function commit({ file, before, after }: PlannedChange, draft: Draft | undefined, undos: Undo[]): void {
  const existing = statSync(file, { throwIfNoEntry: false });
  const undo = () =>
    before ? writeFileSync(file, before, { mode: existing?.mode, flush: true }) : rmSync(file);

  // Renaming would part the file from its other hard links, or give it a new owner.
  if (after && draft && existing && (existing.nlink > 1 || existing.uid !== statSync(draft.path).uid)) {
    undos.push(undo);
    draft.discard();
    writeFileSync(file, after, { flush: true });
    return;
  }
  if (draft) renameSync(draft.path, file);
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
