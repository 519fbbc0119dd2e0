import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { canWrite } from "@amk/core/project";
import { EditPlan } from "@amk/core/edits";
import { decodeText } from "@amk/core/text";
import type { Context } from "../context.js";
import { invalid } from "../errors.js";
import { secretsIn } from "../gate/safety.js";
import type { Fields, Note, Scope } from "../note/model.js";
import { parseNote, type NoteFile } from "../note/parse.js";
import { editFields } from "../note/write.js";
import { MAX_NOTE_BYTES } from "../store/shelf.js";

/** Changes to notes' files, made all together or not at all. Nothing is written that would not read back. */
export class Changes {
  readonly #plan: EditPlan;
  readonly #privateFolders = new Set<string>();

  constructor(private readonly context: Context) {
    this.#plan = new EditPlan(context.root);
  }

  create(scope: Scope, id: string, text: string): NoteFile {
    if (scope === "personal" && this.context.shared)
      throw invalid("Personal notes are hidden here.", "Save it as a team note.");
    const bytes = Buffer.byteLength(text);
    if (bytes > MAX_NOTE_BYTES)
      throw invalid(
        `The note has ${bytes} bytes; the limit is ${MAX_NOTE_BYTES}.`,
        "Split it, or link to the rest.",
      );

    const path = this.context.shelves[scope].pathFor(id);
    const file = readBack(text, { path, scope });
    if (this.#plan.read(path))
      throw new AmkError("file_exists", `${path} exists already.`, { hint: "Rename or remove that file." });
    if (scope === "personal") this.#privateFolders.add(dirname(path));
    this.#plan.write(path, text, { mode: scope === "personal" ? 0o600 : undefined });
    return file;
  }

  edit(file: NoteFile, fields: Partial<Fields>): void {
    const { path } = file.note;
    refuseLoss(file, fields);
    const before = this.#plan.readText(path);
    if (before === undefined || decodeText(Buffer.from(before)) !== file.text) {
      throw new AmkError("file_changed", `${path} changed while amk was working. Nothing was written.`, {
        hint: "Run the command again.",
      });
    }
    const after = editFields(before, fields);
    readBack(after, file.note, file);
    this.#plan.write(path, after);
  }

  remove({ path }: Note): void {
    this.#plan.remove(path);
  }

  apply(): void {
    for (const folder of this.#privateFolders) {
      if (!canWrite(folder)) {
        throw new AmkError("store_unwritable", `${folder} cannot be written. Nothing was changed.`, {
          hint: "Check its permissions. In a sandbox, use amk's MCP tools, or run the command outside it.",
        });
      }
      mkdirSync(folder, { recursive: true, mode: 0o700 });
    }
    this.#plan.apply();
  }
}

/** A list is written back whole, which would drop the items that could not be read. */
function refuseLoss({ note, faults }: NoteFile, fields: Partial<Fields>): void {
  const lists = Object.entries(fields).flatMap(([field, value]) => (Array.isArray(value) ? [field] : []));
  const fault = faults.find(({ field }) => lists.includes(field));
  if (!fault) return;
  throw new AmkError("note_unreadable", `${note.path}: ${fault.message} Nothing was written.`, {
    hint: "Mend that field in an editor, and run the command again.",
  });
}

/** Refuses whatever is wrong with `raw` that was not wrong with the file `before`. */
function readBack(raw: string, { path, scope }: Pick<Note, "path" | "scope">, before?: NoteFile): NoteFile {
  const text = decodeText(Buffer.from(raw));
  if (text === undefined) throw invalid("A note must be text, and this holds a NUL character.");

  const [secret] = secretsIn(text);
  if (secret && !(before && secretsIn(before.text).length > 0)) {
    const where = before ? "The change" : `The note's ${partAt(text, secret.line)}`;
    throw new AmkError("secret_refused", `${where} holds ${secret.what}. Nothing was written.`, {
      hint: "Say where the secret is kept, and leave its value out.",
    });
  }

  let file: NoteFile;
  try {
    file = parseNote(text, { path, scope });
  } catch (error) {
    const hint = before
      ? `Make the change by editing ${path}.`
      : "Indent any conflict markers that it shows.";
    throw invalid(`The note would not read back. ${messageOf(error)}`, hint);
  }
  const fault = file.faults.find(({ message }) => !before?.faults.some((old) => old.message === message));
  if (fault) throw invalid(fault.message);
  return file;
}

function partAt(text: string, line: number): string {
  const above = text.split("\n", line);
  const end = above.lastIndexOf("---");
  const field = above.findLast((each) => /^\w+:/.test(each))?.replace(/:.*/, "");
  return end > 0 || field === undefined ? "body" : field;
}
