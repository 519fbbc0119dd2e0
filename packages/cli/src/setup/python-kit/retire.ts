// Takes the kit's code, documents and wiring out of a project, and puts them back.
import { lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { isAmkError } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { pythonKitCode } from "@amk/core/project";
import { addToJson, presenceInJson, removeFromJson } from "../../edits/json.js";
import { digestOf } from "../../edits/part.js";
import { HOSTS } from "../../hosts/all.js";
import { AGENTS_FILE } from "../../hosts/host.js";
import type { Problem } from "../reconcile.js";
import { splitDocument } from "./documents.js";
import type { Change } from "./record.js";
import { findWiring } from "./wiring.js";

const MAPS = [".agent/memory/CODEBASE_MAP.md", ".agent/memory/modules"];
const MAP_STAMP = /^> GENERATED\b[^]{0,100}generation `\w+`/m;
/** These describe the kit and instruct nobody, so one that the team has edited stays whole. */
const MANUALS = ["SETUP.md", "SECURITY.md"];

/** The regular files at or below a path. Links are not followed. */
function filesAt(root: string, path: string): string[] {
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (stats?.isDirectory())
    return readdirSync(join(root, path)).flatMap((name) => filesAt(root, `${path}/${name}`));
  return stats?.isFile() ? [path] : [];
}

/** Adds the kit's removal to `edits`, and returns how to undo it. */
export function retire(edits: EditPlan, root: string): Change[] {
  const changes: Change[] = [];
  const change = (
    given: string,
    edit: (before: Buffer) => ({ rest?: string } & Pick<Change, "text" | "marks">) | undefined,
  ) => {
    try {
      const path = edits.resolve(given);
      const before = edits.read(path);
      const { rest, ...taken } = (before && edit(before)) ?? { isKept: true };
      if (!before || "isKept" in taken) return;
      if (rest === undefined) edits.remove(path);
      else edits.write(path, rest);
      const mode = statSync(join(root, path)).mode & 0o777;
      changes.push({
        path,
        before: before.toString("base64"),
        mode,
        after: rest && digestOf(rest),
        ...taken,
      });
    } catch (error) {
      // A link that leads out of the project, or a file that cannot be read, stays.
      if (!isAmkError(error)) throw error;
    }
  };

  const code = pythonKitCode(root);
  for (const path of code.flatMap((each) => filesAt(root, each))) change(path, () => ({}));
  const wires = findWiring(edits, root);
  for (const path of new Set(wires.map((wire) => wire.path))) {
    const marks = wires.filter((wire) => wire.path === path).map(({ mark }) => mark);
    change(path, (before) => {
      const rest = marks.reduce(removeFromJson, before.toString());
      return { marks, rest: /^\s*\{\s*\}\s*$/.test(rest) ? undefined : rest };
    });
  }
  if (changes.length === 0) return changes;

  for (const path of MAPS.flatMap((each) => filesAt(root, each)))
    change(path, (before) => (MAP_STAMP.test(before.toString()) ? {} : undefined));
  const placing = { contract: "", isInAgentsFile: true, isPrivate: false };
  const instructions = HOSTS.flatMap((host) => host.instructions?.(placing) ?? []).map(({ path }) => path);
  for (const path of [AGENTS_FILE, ...instructions, ...MANUALS]) {
    change(path, () => {
      const parts = splitDocument(edits.readText(path) ?? "");
      const rest = parts?.rest.trim() ? parts.rest : undefined;
      if (MANUALS.includes(path)) return parts && rest === undefined ? {} : undefined;
      return parts && { text: parts.kit, rest };
    });
  }
  return changes;
}

/** Adds the undoing of `changes` to `edits`. Returns those that cannot be undone yet. */
export function restore(
  edits: EditPlan,
  changes: readonly Change[],
): { left: Change[]; problems: Problem[] } {
  const left: Change[] = [];
  const problems: Problem[] = [];
  for (const change of changes.toReversed()) {
    const leave = (problem: string, fix: string) => {
      left.unshift(change);
      problems.push({ path: change.path, problem, fix });
    };
    try {
      if (!undo(edits, change)) leave("The Python kit's file cannot be put back over it.", "Move it aside.");
    } catch (error) {
      if (!isAmkError(error)) throw error;
      leave(error.message, error.hint);
    }
  }
  return { left, problems };
}

function undo(edits: EditPlan, { path, before, mode, after, text, marks }: Change): boolean {
  const now = edits.read(path);
  const original = before === undefined ? undefined : Buffer.from(before, "base64");
  if ((now && digestOf(now)) === after) {
    if (original) edits.write(path, original, { mode });
    else edits.remove(path);
  } else if (marks) {
    const add = (json: string, mark: (typeof marks)[number]) =>
      "value" in mark && presenceInJson(json, mark) === "absent" ? addToJson(json, mark) : json;
    edits.write(path, marks.reduce(add, edits.readText(path) ?? ""));
  } else if (text !== undefined) {
    const current = edits.readText(path) ?? "";
    if (!splitDocument(current)) edits.write(path, `${text.trimEnd()}\n\n${current}`);
  }
  // An imported file that the user has edited since is theirs.
  else return after !== undefined || (original !== undefined && now?.equals(original) === true);
  return true;
}
