import { lstatSync } from "node:fs";
import { join } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { validate } from "@amk/core/skill";
import { parseJsonc, readProjectText } from "@amk/core/text";
import * as v from "valibot";
import curated from "../../registry.json" with { type: "json" };
import { formatVersion, line, listOf, objectOf, parsedText, toggle } from "../documents.js";
import { parseSpec, SPEC_FORMS, type PackageSpec } from "../package-spec.js";
import { PROGRAM_NAME, TOOL_NAME } from "../store/receipt.js";

export const PROJECT_REGISTRY = ".agent/tools.json";

/** A tool, described. Nothing in it is a command: amk derives those from `package`. */
export interface Entry {
  name: string;
  package: PackageSpec;
  origin: "curated" | "project" | "explicit";
  kind: "command" | "library" | "mcp";
  summary?: string;
  keywords: string[];
  /** What `run` starts, where the package has several programs or none of its own name. */
  program?: string;
  /** Arguments for `run`, as a hint to the reader. Never run. */
  usage?: string;
  /** What it can do that a person should know before saying yes. */
  caution?: string;
  installScripts: boolean;
}

/** `usage` ends a command line that an agent will copy into a shell. */
const PLAIN_ARGUMENTS = /^[\p{L}\p{N} _.,:=@+/[\]-]+$/u;

const entrySchema = objectOf({
  name: v.pipe(v.string(), v.regex(TOOL_NAME, "It must be lower-case letters and digits, joined by hyphens")),
  package: parsedText(parseSpec, `It must be ${SPEC_FORMS}`),
  kind: v.optional(
    v.picklist(["command", "library", "mcp"], "It must be command, library or mcp"),
    "command",
  ),
  summary: line(200),
  keywords: v.optional(listOf(line(60)), []),
  program: v.optional(v.pipe(v.string(), v.regex(PROGRAM_NAME, "It must be a program's name, not a path"))),
  usage: v.optional(
    v.pipe(line(200), v.regex(PLAIN_ARGUMENTS, "It must be plain arguments, with no shell syntax")),
  ),
  caution: v.optional(line(200)),
  installScripts: v.optional(toggle, false),
});

const fileSchema = objectOf({
  version: formatVersion,
  tools: v.pipe(
    listOf(entrySchema),
    v.checkItems(
      ({ name }, index, all) => all.findIndex((other) => other.name === name) === index,
      "An earlier entry has the same name",
    ),
  ),
});

export const isEntry = (value: unknown): boolean => v.is(entrySchema, value);

export function curatedEntries(): Entry[] {
  return v.parse(fileSchema, curated).tools.map((entry) => ({ ...entry, origin: "curated" }));
}

/** The project's entries, and the curated ones whose names it has not taken. */
export function readRegistry(root: string): Entry[] {
  const own = projectEntries(root);
  return [...curatedEntries().filter(({ name }) => !own.some((entry) => entry.name === name)), ...own];
}

function projectEntries(root: string): Entry[] {
  const hint = "Mend the file. An entry has a name, a package and a summary, and never a command line.";
  try {
    if (!lstatSync(join(root, PROJECT_REGISTRY), { throwIfNoEntry: false })) return [];
    const document = parseJsonc(readProjectText(root, PROJECT_REGISTRY, { maxBytes: 1_000_000 }));
    if (document === undefined) return [];
    return validate(fileSchema, document, hint).tools.map((entry) => ({ ...entry, origin: "project" }));
  } catch (cause) {
    const message = `${PROJECT_REGISTRY} cannot be used. ${messageOf(cause)}`;
    throw new AmkError("invalid_registry", message, { hint, cause });
  }
}
