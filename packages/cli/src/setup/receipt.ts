import { isAbsolute, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { AmkError, messageOf } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import { amkHome } from "@amk/core/project";
import { parseJsonc } from "@amk/core/text";
import * as v from "valibot";
import { OwnFileSchema } from "../edits/own-file.js";
import { digestOf } from "../edits/part.js";
import { SharedFileSchema } from "../edits/shared-file.js";
import { isUserLevel } from "../hosts/all.js";
import type { HostId } from "../hosts/ids.js";
import { LAUNCHER } from "../hosts/launcher.js";
import { ChoicesSchema, RECEIPT_FILES, type Choices } from "./choices.js";
import { OwnPlaces } from "./own-places.js";

const RECEIPT_VERSION = 1;

/** Whose files a receipt lists: the team's, this checkout's, or those outside the project. */
export const SCOPES = ["shared", "private", "user"] as const;
export type Scope = (typeof SCOPES)[number];

const ReceiptSchema = v.object({
  choices: ChoicesSchema,
  files: v.record(v.string(), v.union([OwnFileSchema, SharedFileSchema])),
  /** The folders that amk made for them. */
  folders: v.array(v.string()),
});

export interface Receipt extends v.InferOutput<typeof ReceiptSchema> {
  /** The files about which the receipt says what amk cannot have done. They are left out of `files`. */
  rejected?: string[];
}
export type Receipts = Partial<Record<Scope, Receipt>>;

export const userReceiptFolder = (): string => join(amkHome(), "projects");

/** The user's is kept outside the project, since no repository may name files beyond itself. */
export function receiptPath(root: string, scope: Scope): string {
  return scope === "user" ? join(userReceiptFolder(), `${digestOf(root)}.json`) : RECEIPT_FILES[scope];
}

export function readReceipts(plan: EditPlan, root: string): Receipts {
  return Object.fromEntries(SCOPES.map((scope) => [scope, readReceipt(plan, root, scope)]));
}

/** The private receipt, unless it lists only this checkout's copy of the team's hooks. */
export function privateSetup({ private: own }: Receipts): Receipt | undefined {
  return own && (own.choices.hosts.length > 0 || own.files[LAUNCHER]) ? own : undefined;
}

function readReceipt(plan: EditPlan, root: string, scope: Scope): Receipt | undefined {
  const path = receiptPath(root, scope);
  const text = plan.readText(path);
  if (text === undefined) return undefined;

  const data = parsed(path, text);
  if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(RECEIPT_VERSION)) }), data))
    throw new AmkError("newer_format", `A newer amk wrote ${path}.`, { hint: "Update amk." });
  if (!v.is(ReceiptSchema, data)) throw unusable(path, "It is not a receipt.");

  const { choices, files, folders } = data;
  if (scope === "user") return { choices, files, folders };

  const leaves = (listed: string) => isAbsolute(listed) || /(^|[\\/])\.(\.|git)([\\/]|$)/i.test(listed);
  if ([...Object.keys(files), ...folders].some(leaves))
    throw unusable(path, "It lists a path outside the project, or in .git.");

  const places = new OwnPlaces(plan, root);
  const accepted = Object.fromEntries(Object.entries(files).filter((entry) => places.allows(...entry)));
  return {
    choices: projectChoices(choices),
    files: accepted,
    folders: folders.filter((folder) => places.allowsFolder(folder)),
    rejected: Object.keys(files).filter((file) => !Object.hasOwn(accepted, file)),
  };
}

/** A committed receipt must never lead to a teammate's own settings being changed. */
export function projectChoices(choices: Choices): Choices {
  const inProject = (ids: HostId[]) => ids.filter((id) => !isUserLevel(id));
  return { ...choices, hosts: inProject(choices.hosts), mcp: inProject(choices.mcp) };
}

function parsed(path: string, text: string): unknown {
  try {
    return parseJsonc(text);
  } catch (error) {
    throw unusable(path, messageOf(error));
  }
}

export function writeReceipt(plan: EditPlan, path: string, receipt: Receipt | undefined): void {
  if (!receipt) return plan.remove(path);
  const text = `${JSON.stringify({ version: RECEIPT_VERSION, ...receipt }, null, 2)}\n`;
  // A formatter, or git's line endings, may have changed its layout.
  if (!isDeepStrictEqual(parseJsonc(plan.readText(path) ?? ""), parseJsonc(text))) plan.write(path, text);
}

function unusable(path: string, problem: string): AmkError {
  return new AmkError("invalid_receipt", `${path} cannot be used. ${problem}`, {
    hint: "Restore it from git; after a merge conflict, take either side. Then run amk init.",
  });
}
