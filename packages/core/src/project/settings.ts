import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { AmkError, messageOf } from "../errors.js";
import { describeIssue } from "../skill/validate.js";

const SETTINGS_FILE = ".agent/amk.json";
const SETTINGS_VERSION = 1;

const envelope = v.looseObject({ version: v.optional(v.number("It must be a number")) });

/** One skill's section of the optional settings file. `schema` supplies the defaults. */
export async function readSettings<Schema extends v.GenericSchema>(
  root: string,
  section: string,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const settings = existsSync(join(root, SETTINGS_FILE)) ? checked(envelope, await parseFile(root)) : {};
  if ((settings.version ?? SETTINGS_VERSION) > SETTINGS_VERSION) {
    throw invalid(`A newer amk wrote it (version ${settings.version}).`, "Update amk.");
  }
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
  // valibot would take a list for an object with nothing set.
  if (typeof value !== "object" || Array.isArray(value)) {
    throw invalid(`${section === undefined ? "It" : `"${section}"`} must be an object, in braces.`);
  }
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const problem = describeIssue(result.issues[0]);
  throw invalid(section === undefined ? problem : `In "${section}", ${problem}`);
}

function invalid(problem: string, hint = "Mend the file, or remove it to use the defaults."): AmkError {
  return new AmkError("invalid_settings", `${SETTINGS_FILE} cannot be used. ${problem}`, { hint });
}
