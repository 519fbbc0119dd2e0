import { clip } from "@amk/core/output";
import * as v from "valibot";
import { cleanText } from "../capture/clean.js";
import { MAX_COMMAND_LENGTH } from "../commands/draft.js";
import { OUTCOMES, PURPOSES, type CommandRecord } from "../command.js";
import { parsed } from "../hosts/transcript.js";
import { fields } from "../inputs.js";
import { isoTime } from "../time.js";

const { label, filledLabel, labels } = fields;
const command = v.pipe(
  fields.text,
  v.transform((text) => clip(cleanText(text), MAX_COMMAND_LENGTH)),
);

const commandSchema = v.object({
  kind: v.literal("command"),
  id: v.pipe(v.string(), v.regex(/^[a-z\d]{1,16}$/)),
  at: v.pipe(fields.instant, v.transform(isoTime)),
  session: filledLabel,
  host: v.nullish(label, null),
  branch: v.nullish(label, null),
  folder: v.optional(label, ""),
  command,
  status: v.pipe(v.number(), v.safeInteger()),
  outcome: v.picklist(OUTCOMES),
  purposes: v.optional(v.array(v.picklist(PURPOSES)), []),
  files: labels,
  error: v.nullish(label, null),
  signature: v.nullish(v.pipe(v.string(), v.regex(/^[\w-]{16}$/)), null),
  fix: v.nullish(
    v.object({ files: labels, commands: v.array(command), instead: v.nullish(command, null) }),
    null,
  ),
});

/** The command on a line of an export, cleaned again. `undefined` if the line is something else. */
export function exportedCommand(line: unknown): CommandRecord | undefined {
  const found = parsed(commandSchema, line);
  if (!found) return undefined;
  const { kind: _kind, ...record } = found;
  return record;
}
