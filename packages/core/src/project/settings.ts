import { existsSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { Reporter } from "../skill/contract.js";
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
  { onWarning }: Reporter = {},
): Promise<v.InferOutput<Schema>> {
  const settings = existsSync(join(root, SETTINGS_FILE)) ? checked(envelope, await parseFile(root)) : {};
  if ((settings.version ?? SETTINGS_VERSION) > SETTINGS_VERSION) {
    throw new AmkError("newer_format", `A newer amk wrote ${SETTINGS_FILE} (version ${settings.version}).`, {
      hint: "Update amk.",
    });
  }
  for (const name of Object.keys(settings).filter((key) => isNearMiss(key, section))) {
    onWarning?.(
      `${SETTINGS_FILE} has a section ${JSON.stringify(name)}, which is ignored. Did you mean "${section}"?`,
    );
  }
  return checked(schema, settings[section] ?? {}, section);
}

/** Whether `name` is `section` in another case, with an ending, or with a letter added, lost, changed or moved. */
function isNearMiss(name: string, section: string): boolean {
  if (name === section) return false;
  const typed = name.toLowerCase();
  if (typed.startsWith(section)) return true;
  if (Math.abs(typed.length - section.length) > 1) return false;
  const meant = withOneLetterLess(section);
  return withOneLetterLess(typed).some((form) => meant.includes(form));
}

/** `word` itself too. */
function withOneLetterLess(word: string): string[] {
  return Array.from({ length: word.length + 1 }, (_, index) => word.slice(0, index) + word.slice(index + 1));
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

function invalid(problem: string): AmkError {
  const hint = "Mend the file, or remove it to use the defaults.";
  return new AmkError("invalid_settings", `${SETTINGS_FILE} cannot be used. ${problem}`, { hint });
}
