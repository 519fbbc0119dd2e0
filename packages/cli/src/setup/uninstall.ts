import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { EditPlan } from "@amk/core/edits";
import {
  amkHome,
  assertNoLinks,
  dataFolders,
  findWorktree,
  isPythonKitData,
  PRIVATE_FOLDERS,
  privateDataBase,
  projectPath,
} from "@amk/core/project";
import { markOf } from "../edits/part.js";
import { compiledCodeFolder } from "../compiled-code.js";
import { NO_CHOICES } from "./choices.js";
import { foldersAbove, removeEmptyFolders } from "./folders.js";
import { askGit } from "./git-privacy.js";
import { copiesFolder, entryRecord } from "./installation.js";
import { readRecord, recordFolder, writeRecord } from "./python-kit/record.js";
import { restore } from "./python-kit/retire.js";
import {
  readReceipts,
  receiptPath,
  SCOPES,
  userReceiptFolder,
  writeReceipt,
  type Receipt,
} from "./receipt.js";
import { reconcile, type Problem } from "./reconcile.js";
import { stepOf, type Step } from "./report.js";

const CACHES = [
  PRIVATE_FOLDERS.graph,
  PRIVATE_FOLDERS.history,
  PRIVATE_FOLDERS.hooks,
  PRIVATE_FOLDERS.vectors,
  PRIVATE_FOLDERS.view,
];
/** Other tools keep files in the folder above these, so it is never deleted whole. */
const MEMORIES = Object.values(PRIVATE_FOLDERS);
const TEAM_NOTES = ".agent/notes";
/** Specs are documents that the user wrote, so even a purge leaves them. */
const SPECS = ".agent/work";

export interface UninstallOptions {
  /** Only say what would be done. */
  isPreview: boolean;
  /** Leave the team's setup. */
  isPrivate: boolean;
  purge: boolean;
}

export interface UninstallReport {
  done: boolean;
  items: Step[];
  total: number;
  problems: Problem[];
  /** False when a file could not be undone, and its receipt was kept for another try. */
  complete: boolean;
  /** The folders of memories and notes that remain. */
  kept: string[];
  /** The folder of specs, if there is one. Git may ignore it, so it is easily overlooked. */
  keptSpecs?: string;
  diff?: string;
}

export async function uninstallProject(
  root: string,
  { isPreview, isPrivate, purge }: UninstallOptions,
): Promise<UninstallReport> {
  const edits = new EditPlan(root);
  const receipts = readReceipts(edits, root);
  const isRegistered = receipts.user !== undefined;
  if (receipts.private) receipts.user ??= await lostReceipt(root);
  const problems: Problem[] = [];
  const made: string[] = [];
  let complete = true;

  for (const scope of SCOPES.filter((each) => !isPrivate || each !== "shared")) {
    const receipt = receipts[scope];
    if (!receipt) continue;
    const left = reconcile(edits, root, [], receipt);
    const isUndone = Object.keys(left.files).length === 0;
    const isStillInUse = scope === "user" && isPrivate && receipts.shared;
    const rest = {
      choices: { ...receipt.choices, mcp: [] },
      files: left.files,
      folders: isUndone ? [] : receipt.folders,
    };
    writeReceipt(edits, receiptPath(root, scope), isUndone && !isStillInUse ? undefined : rest);
    problems.push(...left.problems);
    made.push(...receipt.folders);
    complete &&= isUndone;
  }

  const migration = readRecord(edits, root);
  if (migration && (migration.isPrivate || !isPrivate)) {
    const { left, problems: unrestored } = restore(edits, migration.changes);
    writeRecord(edits, root, left.length > 0 ? { ...migration, changes: left } : undefined);
    problems.push(...unrestored);
    made.push(...migration.changes.flatMap(({ path }) => foldersAbove(path)), recordFolder(root).location);
    complete &&= left.length === 0;
  }

  const isLeaving = isPrivate ? receipts.private && !receipts.shared : receipts.private || receipts.shared;
  const exists = (path: string) => existsSync(join(root, path));
  const purged = isPrivate ? MEMORIES : [...MEMORIES, TEAM_NOTES];
  const inProject = (purge ? purged : isLeaving ? CACHES : []).filter(exists);
  for (const folder of inProject) assertNoLinks(root, folder);
  const isLastUser =
    isRegistered && readdirSync(userReceiptFolder()).length === 1 && !edits.read(receiptPath(root, "user"));
  if (isLastUser) edits.remove(entryRecord());
  const inHome = isLastUser ? [copiesFolder(), compiledCodeFolder()].filter((path) => existsSync(path)) : [];
  const privateData = privateDataOf(root);
  const pages = privateData.filter((folder) => basename(folder) === "view");
  const folders = [
    ...inProject.flatMap((folder) => withoutPythonKit(root, folder)),
    ...(purge ? privateData : isLeaving ? pages : []),
    ...inHome,
  ];

  const items = [
    ...edits.changes
      .filter(({ path }) => !path.startsWith(recordFolder(root).location))
      .map((change) => stepOf(change)),
    ...folders.map((path): Step => ({ path, action: "remove", purpose: "and all that is in it" })),
  ];
  const keptSpecs = exists(SPECS) ? SPECS : undefined;
  const report = { done: !isPreview, items, total: items.length, problems, complete, keptSpecs };
  if (isPreview) return { ...report, kept: [], diff: withoutRecord(edits, root).diff() };

  edits.apply();
  for (const folder of folders) rmSync(resolve(root, folder), { recursive: true, force: true });
  const own = [
    dirname(PRIVATE_FOLDERS.graph),
    ".agent",
    ...(isLastUser ? [userReceiptFolder(), dirname(compiledCodeFolder()), amkHome()] : []),
  ];
  if (items.length > 0) removeEmptyFolders(root, [...made, ...own]);
  const base = privateDataBase(root).location;
  if (purge) privateDataBase(root).removeIfEmpty();
  const kept = [
    privateDataOf(root).length > 0 && (projectPath(root, base) ?? base),
    MEMORIES.some(exists) && dirname(PRIVATE_FOLDERS.graph),
    exists(TEAM_NOTES) && TEAM_NOTES,
  ];
  return { ...report, kept: kept.filter((path) => path !== false) };
}

/** The folder, or else what amk put in it, if the Python kit has files there too. */
function withoutPythonKit(root: string, folder: string): string[] {
  const paths = statSync(join(root, folder)).isDirectory()
    ? readdirSync(join(root, folder)).map((name) => `${folder}/${name}`)
    : [];
  return paths.some(isPythonKitData) ? paths.filter((path) => !isPythonKitData(path)) : [folder];
}

/** For a preview. The record holds whole files in base64, where no redaction would find a key. */
function withoutRecord(edits: EditPlan, root: string): EditPlan {
  const record = edits.changes.find(({ path }) => path.startsWith(recordFolder(root).location));
  if (record?.before) edits.write(record.path, record.before);
  return edits;
}

/** What the project keeps outside the working tree. A linked worktree shares it with the main one, and so has none. */
function privateDataOf(root: string): string[] {
  const worktree = findWorktree(root);
  if (worktree && worktree.folder !== worktree.mainFolder && worktree.mainFolder !== worktree.commonFolder)
    return [];
  const folders = dataFolders(root, "");
  return [folders.main, ...folders.waiting().filter(({ area }) => area === "home")].flatMap((folder) => {
    folder.assertTrusted();
    // `roots` holds the data of the projects in this one's subfolders.
    const names = folder.exists ? readdirSync(folder.location).filter((name) => name !== "roots") : [];
    return names.map((name) => join(folder.location, name)).map((path) => projectPath(root, path) ?? path);
  });
}

/**
 * The user's receipt is filed under the project's path, so it is lost when the project moves. The private files
 * would then stay hidden from git, and so would any that the user later made under those names.
 */
async function lostReceipt(root: string): Promise<Receipt | undefined> {
  const [block] = (await askGit(root)).exclude([]);
  if (!block || block.kind === "file") return undefined;
  return { choices: NO_CHOICES, files: { [block.path]: { added: [markOf(block)] } }, folders: [] };
}
