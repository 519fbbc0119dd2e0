import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { AmkError, messageOf } from "../errors.js";
import { describeIssue } from "../skill/validate.js";

const SETTINGS_FILE = ".agent/amk.json";
const SETTINGS_VERSION = 1;

const envelope = v.looseObject({
  version: v.optional(
    v.pipe(v.number(), v.maxValue(SETTINGS_VERSION, "A newer amk wrote this file: update amk")),
  ),
});

/** One skill's section of the optional settings file. `schema` supplies the defaults. */
export async function readSettings<Schema extends v.GenericSchema>(
  root: string,
  section: string,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const settings = existsSync(join(root, SETTINGS_FILE)) ? checked(envelope, await parseFile(root)) : {};
  return checked(schema, settings[section] ?? {}, section);
}

async function parseFile(root: string): Promise<unknown> {
  // Most projects have no settings, and so need not load these.
  const [{ readProjectText }, { parseJsonc }] = await Promise.all([
    import("../text/read-text.js"),
    import("../text/jsonc.js"),
  ]);
  try {
    return parseJsonc(readProjectText(root, SETTINGS_FILE)) ?? {};
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown, section?: string) {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const problem = describeIssue(result.issues[0]);
  throw invalid(section === undefined ? problem : `In "${section}", ${problem}`);
}

function invalid(problem: string): AmkError {
  return new AmkError("invalid_settings", `${SETTINGS_FILE} cannot be used. ${problem}`, {
    hint: "Mend the file, or remove it to use the defaults.",
  });
}
