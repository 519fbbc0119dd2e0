import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import type { Reporter } from "../skill/contract.js";
import type { Check } from "../skill/guidance.js";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "../errors.js";
import { describeIssue } from "../skill/validate.js";
import { findOmissions } from "./omissions.js";
import { resembles } from "./switches.js";

const SETTINGS_FILE = ".agent/amk.json";
const SETTINGS_VERSION = 1;

const envelope = v.looseObject({ version: v.optional(v.number("It must be a number")) });

/** What editors and habit make of the file's name. */
const MISNAMED_FILE = /^\.?amk\.(?:json[c5]?|json\.txt|json\.json|ya?ml|toml)$/i;

/** The settings file as a whole, with what a parser would drop in silence. */
export interface SettingsFile {
  values: Record<string, unknown>;
  /** The path of each key that is given twice. */
  repeated: (string | number)[][];
  /** The file is there and holds nothing, as after a write that failed. */
  isEmpty?: boolean;
  /** Where there is no settings file: a file that seems meant to be one. */
  misnamed?: string;
}

/** One skill's section of the optional settings file. `schema` supplies the defaults. */
export async function readSettings<Schema extends v.GenericSchema>(
  root: string,
  section: string,
  schema: Schema,
  { onWarning }: Reporter = {},
): Promise<v.InferOutput<Schema>> {
  const file = await readSettingsFile(root);
  for (const name of Object.keys(file.values).filter((key) => key !== section && resembles(key, section))) {
    onWarning?.(
      `${SETTINGS_FILE} has a section ${JSON.stringify(name)}, which is ignored. Did you mean "${section}"?`,
    );
  }
  return settingsSection(file, section, schema);
}

/** A failed check, if a skill's section is invalid. A file that cannot be read at all is not any one skill's to report. */
export async function checkSettingsSection(
  root: string,
  section: string,
  schema: v.GenericSchema,
): Promise<Check[]> {
  const file = await readSettingsFile(root).catch(() => undefined);
  try {
    if (file) settingsSection(file, section, schema);
    return [];
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return [{ name: "settings", status: "FAIL", detail: error.message, fix: error.hint }];
  }
}

export function settingsSection<Schema extends v.GenericSchema>(
  { values }: SettingsFile,
  section: string,
  schema: Schema,
): v.InferOutput<Schema> {
  return checked(schema, values[section] ?? {}, section);
}

/** Throws if the file may be there but cannot be read. Only one that is known to be absent means the defaults. */
export async function readSettingsFile(root: string): Promise<SettingsFile> {
  const names = namesInFolder(root);
  // A disk that ignores case opens "AMK.json" too.
  const isOnDisk = names.includes("amk.json") || existsSync(join(root, SETTINGS_FILE));
  if (!isOnDisk && findOmissions(root, [SETTINGS_FILE]).length === 0) {
    const misnamed = names.find((name) => MISNAMED_FILE.test(name));
    return { values: {}, repeated: [], misnamed: misnamed && `.agent/${misnamed}` };
  }
  const { document, ...details } = await parseFile(root, { isOnDisk });
  const values = checked(envelope, document);
  if ((values.version ?? SETTINGS_VERSION) > SETTINGS_VERSION) {
    throw new AmkError("newer_format", `A newer amk wrote ${SETTINGS_FILE} (version ${values.version}).`, {
      hint: "Update amk.",
    });
  }
  return { values, ...details };
}

function namesInFolder(root: string): string[] {
  const folder = join(root, ".agent");
  try {
    const stats = lstatSync(folder, { throwIfNoEntry: false });
    // A link is not listed. One that leads nowhere may stand for settings, and so fails to be read.
    const isUnlisted = stats === undefined || (stats.isSymbolicLink() && existsSync(folder));
    return isUnlisted ? [] : readdirSync(folder);
  } catch (error) {
    if (systemErrorCode(error) === "ENOTDIR") return [];
    throw invalid(`Its folder cannot be read (${systemErrorCode(error)}).`);
  }
}

async function parseFile(root: string, { isOnDisk }: { isOnDisk: boolean }) {
  // Most projects have no settings, and so need not load these.
  const [{ readProjectText }, { parseJsonc, repeatedKeys }] = await Promise.all([
    import("../text/read-text.js"),
    import("../text/jsonc.js"),
  ]);
  try {
    const text = isOnDisk ? readProjectText(root, SETTINGS_FILE) : await readFromGit(root);
    const document = parseJsonc(text);
    const isEmpty = document === null || text.trim() === "";
    return { document: document ?? {}, isEmpty, repeated: repeatedKeys(text).map(({ path }) => path) };
  } catch (error) {
    throw invalid(messageOf(error));
  }
}

/** A sparse checkout may leave the file off the disk, and the project's settings still apply. */
async function readFromGit(root: string): Promise<string> {
  const [{ runGitForBytes }, { decodeText }] = await Promise.all([
    import("../git/run-git.js"),
    import("../text/decode.js"),
  ]);
  const bytes = await runGitForBytes(root, ["cat-file", "blob", `:./${SETTINGS_FILE}`]);
  const text = bytes && decodeText(bytes);
  if (text === undefined)
    throw new Error('This checkout leaves it out. Run "git sparse-checkout add .agent".');
  return text;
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
