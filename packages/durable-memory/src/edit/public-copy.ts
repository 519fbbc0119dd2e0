import { homedir } from "node:os";
import type { Context } from "../context.js";
import { withoutVersion, type Fields } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { editFields } from "../note/write.js";
import type { Notebook } from "../store/notebook.js";

const CUT = "(private note)";

/** A note's text without its links to personal notes, other than those `kept`, and without this machine's paths. */
export function publicCopy(
  context: Context,
  notebook: Notebook,
  { note, text }: NoteFile,
  kept: ReadonlySet<string>,
) {
  const cuts = new Set<string>();
  // A link to an unknown note may point at someone else's private note.
  const isPublic = (cited: string) => {
    const id = withoutVersion(cited);
    const isOpen = kept.has(id) || notebook.get(id)?.scope === "team";
    if (!isOpen) cuts.add(id);
    return isOpen;
  };

  const fields: Partial<Fields> = {};
  for (const field of ["related", "supersedes", "coexistsWith"] as const) {
    const open = note[field].filter(isPublic);
    if (open.length < note[field].length) fields[field] = open;
  }
  const reused = note.reused.filter((reuse) => isPublic(reuse.note));
  if (reused.length < note.reused.length) fields.reused = reused;
  if (note.supersededBy !== undefined && !isPublic(note.supersededBy)) fields.supersededBy = undefined;
  if (note.repoIds.length > 0) fields.repoIds = [];
  // The id may have come from the file's name alone, so the copy states it.
  if (note.missing.includes("id")) fields.id = note.id;
  let copy = Object.keys(fields).length > 0 ? editFields(text, fields) : text;

  const cut = (pattern: RegExp, replacement: string, what: string) => {
    const shorter = copy.replace(pattern, replacement);
    if (shorter !== copy) cuts.add(what);
    copy = shorter;
  };
  for (const { id, scope } of notebook.notes) {
    if (scope === "team" || kept.has(id) || !copy.includes(id)) continue;
    const name = escaped(id);
    cut(
      new RegExp(`\\[[^\\]\\n]*\\]\\([^)\\n]*\\b${name}(?:\\.md)?(?:#[^)\\n]*)?\\)|\\[\\[${name}\\]\\]`, "g"),
      CUT,
      id,
    );
    // An id that is a plain word is cut only where it is clearly a link.
    const ending = /[-_\d]/.test(id) ? "?" : "";
    cut(new RegExp(`(?<![\\w-])${name}(?:@[\\da-f]+|\\.md)${ending}(?![\\w-])`, "g"), CUT, id);
  }
  for (const [folder, replacement] of [
    [context.root, "."],
    [context.home, "AMK_HOME"],
    [homedir(), "~"],
  ] as const) {
    if (folder.length > 1)
      cut(new RegExp(`(?<![\\w/.-])${escaped(folder)}(?![\\w-])`, "g"), replacement, "local paths");
  }
  return { text: copy, cuts: [...cuts] };
}

function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
