import { shellWord } from "@amk/core/output";
import type { NoteFile } from "../note/parse.js";
import type { Notebook } from "../store/notebook.js";
import { safeValue } from "../wording.js";
import { error, type Finding } from "./finding.js";

export function checkId(notebook: Notebook, file: NoteFile): Finding[] {
  const { id, path, scope } = file.note;
  const first = notebook.withId(id).find(({ note }) => note.scope === scope);
  if (!first || first === file) return [];
  const fix = `give one of them another id, or run: amk notes remove ${shellWord(path)}`;
  return [error(file, "id", "duplicate-id", `${first.note.path} has the id ${id} too.`, fix)];
}

export function checkSupersession(notebook: Notebook, file: NoteFile): Finding[] {
  const { note } = file;
  const { id, path, status, supersededBy } = note;
  const replace = `amk notes supersede ${id} NEW_ID`;
  const findings = note.supersedes
    .filter((old) => !notebook.get(old))
    .map((old) => {
      const message = `It supersedes ${old}, and there is no such note.`;
      return error(file, ["supersedes", old], "supersession", message, `restore that note, or edit ${path}`);
    });
  if (status === "retracted") return findings;

  const chain = notebook.successorsOf(note);
  const fault = (message: string, fix: string) => {
    const field = supersededBy === undefined ? "status" : "supersededBy";
    return [...findings, error(file, field, "supersession", message, fix)];
  };
  const [successor] = chain;
  if (chain.includes(note)) {
    const loop = [note, ...chain].map((each) => each.id).join(" → ");
    return fault(`Its supersession loops: ${loop}.`, `remove one of those links, in ${path} or the others`);
  }
  if (successor?.status === "retracted" || successor?.status === "draft")
    return fault(`It is superseded by ${successor.id}, whose status is ${successor.status}.`, replace);
  if (!successor && supersededBy !== undefined)
    return fault(`It is superseded by ${supersededBy}, and there is no such note.`, replace);
  if (!successor && status === "superseded") return fault("It is superseded, but by no note.", replace);
  return findings;
}

/** Two live notes that give one key different values, unless either says why both hold. */
export function checkClaims(live: readonly NoteFile[]): Finding[] {
  const byKey = new Map<string, NoteFile[]>();
  const findings: Finding[] = [];
  for (const file of live) {
    const { id, key, value } = file.note;
    if (key === undefined || value === undefined) continue;
    const earlier = byKey.get(key.toLowerCase()) ?? [];
    byKey.set(key.toLowerCase(), [...earlier, file]);

    const rival = earlier.find((other) => other.note.value !== value && !coexist(file, other))?.note;
    if (!rival) continue;
    const message = `It says ${key} = ${safeValue(file.note)}, but ${rival.id} says ${safeValue(rival)}.`;
    const [old, next] = (rival.created ?? "") > (file.note.created ?? "") ? [id, rival.id] : [rival.id, id];
    // Only a personal note may name the other.
    const [holder, named] = rival.scope === "personal" ? [rival.id, id] : [id, rival.id];
    const fix = `amk notes supersede ${old} ${next} (or the reverse); if both hold: amk notes confirm ${holder} --coexists-with ${named} --because REASON`;
    findings.push(error(file, "value", "conflicting-values", message, fix));
  }
  return findings;
}

function coexist(one: NoteFile, other: NoteFile): boolean {
  const excuses = ({ note }: NoteFile, rival: NoteFile) =>
    note.coexistsWhy !== undefined && note.coexistsWith.includes(rival.note.id);
  return excuses(one, other) || excuses(other, one);
}
