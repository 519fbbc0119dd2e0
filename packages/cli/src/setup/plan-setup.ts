import { isAbsolute } from "node:path";
import { AmkError, type Skill } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import type { Part } from "../edits/part.js";
import { isUserLevel } from "../hosts/all.js";
import { AGENTS_FILE, type Place } from "../hosts/host.js";
import { LAUNCHER, launcherPart } from "../hosts/launcher.js";
import { mergeChoices, NO_CHOICES, RECEIPT_FILES, type Choices } from "./choices.js";
import { askGit, type GitPrivacy } from "./git-privacy.js";
import { ignoreRules } from "./ignore-rules.js";
import { entryRecord, locateInstallation, type Installation } from "./installation.js";
import { localHookParts, planLocalHooks, withTeamHooks } from "./local-hooks.js";
import { resolved } from "./own-places.js";
import {
  projectChoices,
  readReceipts,
  receiptPath,
  SCOPES,
  writeReceipt,
  type Receipt,
  type Receipts,
} from "./receipt.js";
import { reconcile, presenceOfPart, type Problem } from "./reconcile.js";
import { subfolderGroups } from "./subfolders.js";
import { foundation, wiring, type Group } from "./wanted.js";

export interface SetupRequest {
  root: string;
  isPrivate: boolean;
  choices: Choices;
  /** Those that `choices` picks. */
  skills: readonly Skill[];
  /** Whether to write the user-level files that some hosts need in a subfolder. */
  subfolders: boolean;
  /** A check must give the same answer in every checkout, so it leaves out the copy of the team's hooks. */
  isCheck: boolean;
}

export interface SetupPlan {
  edits: EditPlan;
  installation: Installation;
  /** What each file is for, by its path among the changes. */
  purposes: Map<string, string>;
  /** What could not be done. */
  problems: Problem[];
  /** What `--private` rules out. */
  withheld: Problem[];
  /** The folders that amk made earlier, which the edits may leave empty. */
  folders: string[];
}

/** Everything that `amk init` would write, on top of any earlier `edits`. Only reads. */
export async function planSetup(
  { root, isPrivate, choices, skills, subfolders, isCheck }: SetupRequest,
  edits = new EditPlan(root),
): Promise<SetupPlan> {
  const receipts = readReceipts(edits, root);
  const installation = locateInstallation(root);
  const place: Place = { root, isPrivate, entry: installation.entry };
  const git = isPrivate ? await askGit(root) : undefined;
  const barrierTo = (path: string) => barrier(resolved(edits, path), receipts, git);

  // On top of the team's setup, a private one is only wiring.
  const base =
    isPrivate && receipts.shared
      ? { groups: [], problems: [] }
      : await foundation(skills, choices, place, !barrierTo(AGENTS_FILE));
  const wires = wiring(
    skills,
    withTeamHooks(choices, isPrivate ? receipts.shared?.choices : undefined, root),
    place,
  );
  const everyones = mergeChoices(receipts[isPrivate ? "shared" : "private"]?.choices ?? NO_CHOICES, choices);
  const userLevel = subfolders ? await subfolderGroups(skills, everyones, place) : [];
  const groups: Group[] = [
    ...base.groups,
    ...(isPrivate ? [] : [ignoreRules(edits)]),
    ...wires,
    ...userLevel,
  ];
  const { open, barred } = sortOut(
    groups.flatMap(({ parts }) => parts),
    edits,
    barrierTo,
  );

  const scope = isPrivate ? "private" : "shared";
  const inside = reconcile(
    edits,
    root,
    open.filter(({ path }) => !isAbsolute(path)),
    receipts[scope],
  );
  const isLauncherAltered = presenceOfPart(edits, launcherPart()) === "altered";
  if (isLauncherAltered) assertNothingNew(root, wires, userLevel);
  const project: Receipt = { choices: projectChoices(choices), files: inside.files, folders: inside.folders };
  writeReceipt(edits, receiptPath(root, scope), project);

  const localHooks = localHookParts(skills, choices, receipts.private, place);
  const local =
    isPrivate || isCheck || isLauncherAltered
      ? { receipt: isPrivate ? project : receipts.private, problems: [] }
      : await planLocalHooks(edits, root, localHooks, receipts.private);
  if (!isPrivate)
    groups.push({ purpose: "your copy of the hooks, which also runs in subfolders", parts: localHooks });
  const privateReceipt = local.receipt;
  const exclusion = privateReceipt ? (git ?? (await askGit(root))).exclude(madeFiles(privateReceipt)) : [];
  groups.push({ purpose: "hides the private files from git", parts: exclusion });
  const outside = reconcile(
    edits,
    root,
    [...open.filter(({ path }) => isAbsolute(path)), ...exclusion],
    receipts.user,
  );
  const isUserReceiptDue =
    !installation.isInProject || Object.keys(outside.files).length > 0 || receipts.user;
  if (isUserReceiptDue) {
    const own = { ...NO_CHOICES, mcp: choices.mcp.filter(isUserLevel) };
    writeReceipt(edits, receiptPath(root, "user"), {
      choices: own,
      files: outside.files,
      folders: outside.folders,
    });
  }
  if (!installation.isInProject) edits.write(entryRecord(), `${installation.entry}\n`);

  return {
    edits,
    installation,
    purposes: purposesOf(
      groups,
      edits,
      SCOPES.map((each) => receiptPath(root, each)),
    ),
    problems: [
      ...base.problems,
      ...inside.problems,
      ...local.problems,
      ...outside.problems,
      ...(isPrivate ? [] : barred),
    ],
    withheld: isPrivate ? barred : [],
    folders: [receipts[scope], receipts.user].flatMap((receipt) => receipt?.folders ?? []),
  };
}

/** Hosts would run a launcher that amk did not write, and a clone can bring one, with a receipt that asks for hooks. */
function assertNothingNew(root: string, wires: readonly Group[], userLevel: readonly Group[]): void {
  const disk = new EditPlan(root);
  const inProject = wires.flatMap((wire) => wire.parts).filter(({ path }) => !isAbsolute(path));
  const parts = [...inProject, ...userLevel.flatMap((group) => group.parts)];
  if (parts.every((part) => presenceOfPart(disk, part) === "exact")) return;
  throw new AmkError(
    "launcher_altered",
    `${LAUNCHER} is not what this amk writes, so no host is wired to run it.`,
    {
      kind: "refusal",
      hint: 'Delete it and run "amk init", which writes it anew. Or pass --no-hooks --no-guard --no-mcp.',
    },
  );
}

type Barrier = Omit<Problem, "path">;

/** Why this run may not write to `path`, if it may not. `git` is given for a private run. */
function barrier(path: string, receipts: Receipts, git: GitPrivacy | undefined): Barrier | undefined {
  if (!git) {
    if (!receipts.private?.files[path]) return undefined;
    return { problem: "Your private setup uses it.", fix: 'Run "amk uninstall --private" first.' };
  }
  if (isAbsolute(path) || !(git.isTracked(path) || receipts.shared?.files[path])) return undefined;
  return {
    problem: "It is the team's file, and --private changes none.",
    fix: "Without --private, amk would add to it.",
  };
}

function sortOut(parts: readonly Part[], edits: EditPlan, barrierTo: (path: string) => Barrier | undefined) {
  const open: Part[] = [];
  const barred = new Map<string, Problem>();
  for (const part of parts) {
    const found = barrierTo(part.path);
    if (!found) open.push(part);
    else if (presenceOfPart(edits, part) !== "exact") barred.set(part.path, { path: part.path, ...found });
  }
  return { open, barred: [...barred.values()] };
}

function madeFiles({ files }: Receipt): string[] {
  const made = Object.entries(files).filter(([, record]) => "digest" in record || record.created);
  return [RECEIPT_FILES.private, ...made.map(([path]) => path)];
}

function purposesOf(
  groups: readonly Group[],
  edits: EditPlan,
  receipts: readonly string[],
): Map<string, string> {
  const purposes = new Map<string, string>();
  for (const { purpose, parts } of groups) {
    for (const path of new Set(parts.map((part) => resolved(edits, part.path)))) {
      const known = purposes.get(path);
      purposes.set(path, known && known !== purpose ? `${known}; ${purpose}` : purpose);
    }
  }
  for (const path of receipts) purposes.set(resolved(edits, path), "a receipt, for amk uninstall");
  return purposes.set(resolved(edits, entryRecord()), "tells the launcher where amk is");
}
