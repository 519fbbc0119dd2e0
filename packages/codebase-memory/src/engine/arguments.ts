import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { AmkError } from "@amk/core";
import type { PageRequest } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import { SHOWN_ROLES } from "../facts/occurrences.js";
import { MIN_MAP_TOKENS } from "../features/defaults.js";
import type { UsesOptions } from "../features/uses.js";
import { splitSymbolArgument } from "../model/lookup.js";
import { scriptPlace } from "./cells.js";

/** A path as the index spells it. A relative one starts at `cwd` if it exists there, and else at the root. */
export function indexPath(root: string, path: string, cwd = root): string {
  const written = requireText(path, "path").replaceAll("\\", "/");
  const fromCwd = resolve(cwd, written);
  const exists = existsSync(fromCwd);

  const found =
    (exists ? projectPath(root, fromCwd) : undefined) ??
    // The root is a real path, and the caller may have reached it through a link.
    (exists ? projectPath(root, realpathSync.native(fromCwd)) : undefined) ??
    projectPath(root, written) ??
    (isAbsolute(written) ? undefined : projectPath(root, fromCwd));
  if (found !== undefined) return found;
  throw new AmkError("outside_root", `${path} is outside the project at ${root}.`, {
    kind: "usage",
    hint: "Name a path inside it, or choose another project with --root.",
  });
}

const inScript = (root: string, place: string, cwd: string) =>
  scriptPlace(root, place, (path) => indexPath(root, path, cwd));

/** A symbol argument, with any path in it spelt as the index does. */
export function indexSymbol(root: string, symbol: string, cwd = root): string {
  const { path, name } = splitSymbolArgument(inScript(root, requireText(symbol, "symbol"), cwd));
  return path === undefined ? name : `${indexPath(root, path, cwd)}#${name}`.replace(/^#/, "");
}

/** A target as a symbol's argument, unless it can only be text, as a phrase or a URL is. */
export function symbolIfAny(root: string, target: string, cwd = root): string | undefined {
  const { path, name } = splitSymbolArgument(inScript(root, target, cwd));
  if (path === undefined) return /\s/.test(name) && !name.includes("operator") ? undefined : name;
  const isInside = [cwd, root].some((start) => projectPath(root, resolve(start, path)) !== undefined);
  return isInside && !/\s/.test(name) ? indexSymbol(root, target, cwd) : undefined;
}

/** An argument that may be a path or a symbol. */
export function indexTarget(root: string, target: string, cwd = root): string {
  if (inScript(root, target, cwd) !== target) return indexSymbol(root, target, cwd);
  const isPath = /[/\\]|\.\w*$/.test(requireText(target, "symbol")) && !target.includes("#");
  // `App\Cart` is a PHP class, unless there is such a folder.
  const folder = target.replaceAll("\\", "/");
  const isNamespaced = /^\\?\w+(\\\w+)+((::|->)\$?\w+)?(\(\))?$/.test(target);
  if (isNamespaced && ![cwd, root].some((start) => existsSync(resolve(start, folder))))
    return indexSymbol(root, target, cwd);
  return isPath ? indexPath(root, target, cwd) : indexSymbol(root, target, cwd);
}

/** An argument that may be a symbol, `path:line`, or the path of any file. */
export function indexPlace(root: string, target: string, cwd = root): string {
  const place = inScript(root, requireLine(target, "target"), cwd);
  const [, path = place, line = ""] = /^(.+)(:\d+)$/.exec(place) ?? [];
  const isFile = existsSync(resolve(cwd, path)) && statSync(resolve(cwd, path)).isFile();
  return isFile || line !== "" ? indexPath(root, path, cwd) + line : indexTarget(root, place, cwd);
}

export function requireBudget(budget: number): number {
  return Math.min(requireCount(budget, "budget", MIN_MAP_TOKENS), 1_000_000);
}

export function requireText(value: string, name: string): string {
  if (typeof value === "string" && value.trim() !== "" && !value.includes("\0")) return value;
  throw invalid(`The ${name} must be text that is not blank.`);
}

const MAX_LINE_LENGTH = 1_000;

/** Text is sought one line at a time. */
export function requireLine(value: string, name: string): string {
  const line = requireText(value, name).trim();
  if (line.length <= MAX_LINE_LENGTH && !/[\r\n]/.test(line)) return line;
  throw invalid(`The ${name} must be one line of at most ${MAX_LINE_LENGTH} characters.`);
}

export function requireRole(role: UsesOptions["role"]): UsesOptions["role"] {
  if (role === undefined || role === "mention" || SHOWN_ROLES.includes(role)) return role;
  throw invalid(`"role" must be one of: ${SHOWN_ROLES.join(", ")}, mention.`);
}

export function requireCount(value: number, name: string, minimum: number): number {
  if (value >= minimum && (Number.isInteger(value) || value === Infinity)) return value;
  throw invalid(`"${name}" must be a whole number of at least ${minimum}, not ${value}.`);
}

export function requirePage({ limit = Infinity, offset = 0 }: PageRequest = {}): PageRequest {
  return { limit: requireCount(limit, "limit", 0), offset: requireCount(offset, "offset", 0) };
}

function invalid(message: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint: "Correct that argument." });
}
