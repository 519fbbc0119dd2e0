import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isAmkError } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { presenceOf } from "../edits/additions.js";
import { fingerprint, reviseOwnFile } from "../edits/own-file.js";
import type { Part, Presence } from "../edits/part.js";
import { reviseSharedFile } from "../edits/shared-file.js";
import { foldersAbove } from "./folders.js";
import type { Receipt } from "./receipt.js";

type FileRecord = Receipt["files"][string];

/** A file that amk left alone, in whole or in part. */
export interface Problem {
  path: string;
  problem: string;
  fix: string;
}

export interface Reconciled extends Omit<Receipt, "choices"> {
  problems: Problem[];
}

/** Plans the way from what a receipt lists to the `parts` now wanted. With no parts, that undoes the receipt. */
export function reconcile(
  plan: EditPlan,
  root: string,
  parts: readonly Part[],
  earlier?: Receipt,
): Reconciled {
  const problems = (earlier?.rejected ?? []).map((path): Problem => ({
    path,
    problem: "The receipt lists something in it that amk does not write, so that stays.",
    fix: "See who changed the receipt. If the file is a leftover of amk's, delete it.",
  }));
  const attempt = (path: string, work: () => void) => {
    try {
      work();
    } catch (error) {
      if (!isAmkError(error)) throw error;
      if (!problems.some((known) => known.path === path))
        problems.push({ path, problem: error.message.replace(`${path} `, "It "), fix: error.hint });
    }
  };

  const files = { ...earlier?.files };
  const wanted = new Map<string, Part[]>(Object.keys(files).map((path) => [path, []]));
  for (const part of parts) {
    attempt(part.path, () => {
      const path = plan.resolve(part.path);
      const others = wanted.get(path) ?? [];
      // CLAUDE.md is often a link to AGENTS.md, and one folder of skills a link to the other.
      const isRepeat = part.kind === others[0]?.kind && (part.kind === "block" || part.kind === "file");
      wanted.set(path, isRepeat ? others : [...others, part]);
    });
  }

  // What goes is undone first, in case a link now leads from its path to one that is wanted.
  for (const [path, own] of [...wanted].sort(([, a], [, b]) => Math.sign(a.length) - Math.sign(b.length))) {
    attempt(path, () => {
      const record = revise(plan, path, own, files[path], problems);
      if (record) files[path] = record;
      else delete files[path];
    });
  }

  const paths = Object.keys(files).sort();
  const isMade = (folder: string) => earlier?.folders.includes(folder) || !existsSync(resolve(root, folder));
  return {
    files: Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))),
    folders: [...new Set(paths.flatMap(foldersAbove))].filter(isMade),
    problems,
  };
}

function revise(
  plan: EditPlan,
  path: string,
  parts: Part[],
  earlier: FileRecord | undefined,
  problems: Problem[],
) {
  const save = (content: string | Buffer | undefined, mode?: number) =>
    content === undefined ? plan.remove(path) : plan.write(path, content, { mode });
  const whole = parts.find((part) => part.kind === "file");
  const [ownBefore, sharedBefore] = earlier && "digest" in earlier ? [earlier] : [undefined, earlier];

  if (whole || (ownBefore && parts.length === 0)) {
    const { bytes, record, isTheirs } = reviseOwnFile(plan.read(path), whole, ownBefore);
    save(bytes, whole?.mode);
    if (isTheirs) {
      const problem = earlier ? "It was edited after amk wrote it." : "amk did not write it.";
      const fix = whole
        ? "Move or delete it, and amk init will write its own."
        : "Delete it if you no longer need it.";
      problems.push({ path, problem, fix });
    }
    return record;
  }

  const additions = parts.filter((part) => part.kind !== "file");
  const { text, record, theirs } = reviseSharedFile(plan.readText(path), additions, sharedBefore);
  save(text);
  for (const entry of new Set(theirs)) {
    const problem = `Its entry "${entry}" is not what amk writes, so it stays.`;
    problems.push({ path, problem, fix: "Delete that entry if you no longer need it." });
  }
  return record;
}

/** How a part stands in its file, as the plan would leave it. A file that cannot be read counts as altered. */
export function presenceOfPart(plan: EditPlan, part: Part): Presence {
  try {
    if (part.kind !== "file") return presenceOf(plan.readText(part.path) ?? "", part);
    const bytes = plan.read(part.path);
    if (!bytes) return "absent";
    return fingerprint(bytes) === fingerprint(part.content) ? "exact" : "altered";
  } catch (error) {
    if (isAmkError(error)) return "altered";
    throw error;
  }
}
