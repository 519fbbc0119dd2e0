import { join, resolve } from "node:path";
import { AmkError } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import type { Page } from "@amk/core/output";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { publicCopy } from "../edit/public-copy.js";
import { invalid } from "../errors.js";
import { secretsIn } from "../gate/safety.js";
import { FORMAT } from "../note/model.js";
import { editFields } from "../note/write.js";

export interface ExportOptions {
  /** Defaults to all of the team's notes. */
  ids?: readonly string[];
  /** A folder; or, for one note, a file whose name ends in `.md`. */
  out?: string;
  /** Without it, this is only a preview. */
  write?: boolean;
  /** Where a relative `out` starts. Defaults to the root. */
  cwd?: string;
}

export interface ExportedNote {
  id: string;
  /** Where it goes. */
  path?: string;
  text: string;
  /** The private notes and paths that were cut from it. */
  cuts: string[];
}

export interface Export extends Page<ExportedNote> {
  written: boolean;
}

export function exportNotes(context: Context, { ids = [], out, write = false, cwd }: ExportOptions): Export {
  const notebook = readNotebook(context);
  if (ids.length === 0) warnOfBroken(context, notebook);
  const named = [...new Set(ids.map((id) => notebook.require(id)))];
  const files = ids.length > 0 ? named : notebook.files.filter(({ note }) => note.scope === "team");
  const target = out === undefined ? undefined : resolve(cwd ?? context.root, out);
  const isFile = /\.md$/i.test(out ?? "");
  if (write && target === undefined) throw invalid("There is nowhere to write the copy.", "Add --out PATH.");
  if (isFile && files.length !== 1)
    throw invalid(`${out} can hold one note, not ${files.length}.`, "Name a folder.");

  const kept = new Set(files.map(({ note }) => note.id));
  const plan = new EditPlan(context.root);
  const items = files.map((file) => {
    const { id } = file.note;
    const [secret] = secretsIn(file.text);
    if (secret) {
      throw new AmkError("secret_refused", `${file.note.path}:${secret.line} holds ${secret.what}.`, {
        hint: "Take it out, and export again.",
      });
    }
    const { text, cuts } = publicCopy(context, notebook, file, kept);
    // Import knows an export by its format, which a note written by hand may lack.
    const copy = { text: editFields(text, { format: FORMAT }), cuts };
    const path = target === undefined || isFile ? target : join(target, `${id}.md`);
    if (path !== undefined) {
      if ((plan.readText(path) ?? copy.text) !== copy.text)
        throw new AmkError("file_exists", `${path} exists, and differs.`, {
          hint: "Remove it, or choose another --out.",
        });
      plan.write(path, copy.text);
    }
    return { id, path, ...copy };
  });
  if (write) plan.apply();
  return { items, total: items.length, written: write };
}
