import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { clip } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import * as v from "valibot";
import { cleanLabel, cleanText } from "../capture/clean.js";
import { projectFiles } from "../code/anchors.js";
import { currentBranch } from "../code/checkout.js";
import type { Context } from "../context.js";
import { check, fields, schemas } from "../inputs.js";
import { randomId } from "../store/insert.js";
import { isoTime } from "../time.js";
import { errorOf, linesOf, outcomeOf } from "./errors.js";
import type { CommandRecord } from "../command.js";
import { stepsOf, withoutHereDocuments, withoutLeadingCd } from "./script.js";

export const MAX_COMMAND_LENGTH = 1_000;

const eventSchema = v.object({
  ...schemas.conversation.entries,
  command: fields.string,
  status: v.pipe(v.number("It must be a whole number"), v.safeInteger("It must be a whole number")),
  output: v.optional(fields.string, ""),
  folder: v.optional(fields.string, ""),
  files: v.optional(v.array(fields.string, "It must be a list"), []),
});

/** What is kept of a command that has ended. `undefined` if it is blank. */
export async function draftCommand({ root }: Context, event: unknown): Promise<CommandRecord | undefined> {
  const { session, host, status, output, folder, files, command: given } = check(eventSchema, event);
  const { folders, rest } = withoutLeadingCd(
    clip(cleanText(withoutHereDocuments(given)), MAX_COMMAND_LENGTH),
  );
  if (rest === "") return undefined;

  const steps = stepsOf(rest);
  // The output of a command that only looks is the content of files, where an error's name means nothing.
  const lines = steps.some(({ role }) => role === "work") ? linesOf(output) : [];
  const outcome = outcomeOf(steps, status, lines);
  const failure = outcome === "failed" ? errorOf(steps, lines) : undefined;
  const branch = root === undefined ? null : await currentBranch(root);
  return {
    id: randomId(),
    at: isoTime(Date.now()),
    session,
    host: host || null,
    branch: branch ? cleanLabel(branch) : null,
    folder: cleanLabel(folderOf(root, folder, folders)),
    command: rest,
    status,
    outcome,
    purposes: [...new Set(steps.flatMap(({ purpose }) => purpose ?? []))],
    files: projectFiles(root, files).map(cleanLabel),
    error: failure?.error ?? null,
    signature: failure?.signature ?? null,
    fix: null,
  };
}

function folderOf(root: string | undefined, reported: string, entered: readonly string[]): string {
  if (root === undefined) return [reported, ...entered].filter(Boolean).join("/");
  const start = resolve(root, reported);
  const end = resolve(start, ...entered);
  // Some hosts report the folder in which the shell ended, where the `cd` has been done already.
  const isDoneAlready = !existsSync(end) && entered.length > 0;
  const folder = isDoneAlready ? start : end;
  return folder === resolve(root) ? "" : (projectPath(root, folder) ?? folder);
}
