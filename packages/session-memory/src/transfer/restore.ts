import { AmkError } from "@amk/core";
import * as v from "valibot";
import { projectFiles } from "../code/anchors.js";
import type { CommandRecord } from "../command.js";
import type { Context } from "../context.js";
import { plainDraft } from "../draft.js";
import { ENTRY_KINDS } from "../entry.js";
import { parsed } from "../hosts/transcript.js";
import { fields } from "../inputs.js";
import { linkSuccessor } from "../store/amend.js";
import { settleKeys } from "../store/keys.js";
import { entryById } from "../store/rows.js";
import { exportedCommand } from "./commands.js";
import { EXPORT_HEADER } from "./format.js";
import type { Intake } from "./intake.js";

const headerSchema = v.object({
  format: v.literal(EXPORT_HEADER.format),
  version: v.number(),
  /** `amk session export --json` gives one object, with the entries in it. */
  items: v.optional(v.array(v.unknown()), []),
});

const { label, filledLabel, count } = fields;
const id = v.pipe(v.string(), v.regex(/^[a-z\d]{1,16}$/));
const labels = v.optional(v.array(filledLabel), []);
const fingerprint = v.pipe(v.string(), v.maxLength(20_000));

const entrySchema = v.object({
  id,
  kind: v.picklist(ENTRY_KINDS),
  text: fields.text,
  at: fields.instant,
  session: v.nullish(filledLabel),
  speaker: v.nullish(label),
  host: v.nullish(label),
  branch: v.nullish(label),
  files: labels,
  tags: v.optional(v.array(fields.tag), []),
  sources: labels,
  truncated: v.optional(v.boolean(), false),
  digest: v.optional(v.pipe(v.string(), v.regex(/^[\w-]{16}$/))),
  feedback: v.optional(v.object({ helpful: count, misleading: count, outdated: count })),
  supersededBy: v.nullish(id),
  key: v.optional(fields.key),
  metadata: v.optional(fields.metadata),
  expiresAt: v.optional(fields.instant),
  anchors: v.optional(
    v.array(
      v.object({
        path: filledLabel,
        fileFingerprint: fingerprint,
        symbol: v.optional(v.object({ name: filledLabel, fingerprint })),
      }),
    ),
    [],
  ),
});

export function isExportRecord(record: unknown): boolean {
  return v.is(headerSchema, record) || v.is(entrySchema, record);
}

/** Reads amk's own export, which may have been edited or come from someone else, and so is cleaned again. */
export class ExportReader {
  readonly #context: Context;
  readonly #intake: Intake;
  readonly #commands: CommandRecord[] = [];
  readonly #links: { earlier: string; successor: string }[] = [];
  readonly #keys = new Set<string>();

  constructor(context: Context, intake: Intake) {
    this.#context = context;
    this.#intake = intake;
  }

  /** Returns how many entries of `record` were not valid. */
  async add(record: unknown): Promise<number> {
    const header = parsed(headerSchema, record);
    if (header && header.version > EXPORT_HEADER.version) {
      throw new AmkError("newer_format", "A newer amk wrote this export.", {
        hint: "Update @amk/session-memory.",
      });
    }
    let invalid = 0;
    for (const item of header?.items ?? [record])
      if (!(await this.#addEntry(item)) && !this.#addCommand(item)) invalid++;
    return invalid;
  }

  async finish(): Promise<void> {
    await this.#intake.flush();
    await this.#intake.addCommands(this.#commands.splice(0));
    if (this.#links.length + this.#keys.size === 0) return;
    const { store, namespace } = this.#context;
    await store.write([namespace], async (database) => {
      const seqOf = async (exported: string) =>
        (await entryById(database, namespace, this.#intake.storedId(exported)))?.seq;
      for (const link of this.#links) {
        const [earlier, successor] = [await seqOf(link.earlier), await seqOf(link.successor)];
        if (earlier !== undefined && successor !== undefined)
          await linkSuccessor(database, earlier, successor);
      }
      await settleKeys(database, namespace, this.#keys);
    });
  }

  #addCommand(record: unknown): boolean {
    const command = exportedCommand(record);
    if (command) this.#commands.push(command);
    return command !== undefined;
  }

  async #addEntry(record: unknown): Promise<boolean> {
    const entry = parsed(entrySchema, record);
    if (!entry) return false;
    const draft = plainDraft(this.#context, entry.kind, {
      ...entry,
      session: entry.session ?? undefined,
      expires: entry.expiresAt,
    });
    const { root } = this.#context;
    await this.#intake.add({
      ...draft,
      id: entry.id,
      digest: entry.digest ?? draft.digest,
      truncated: draft.truncated || entry.truncated,
      feedback: entry.feedback ?? draft.feedback,
      files: projectFiles(root, draft.files),
      anchors: entry.anchors.filter(({ path }) => projectFiles(root, [path])[0] === path),
    });
    if (entry.key !== undefined) this.#keys.add(entry.key);
    if (entry.supersededBy) this.#links.push({ earlier: entry.id, successor: entry.supersededBy });
    return true;
  }
}
