import type { Exclusion } from "@amk/core/files";
import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { extensionOf } from "../languages/catalog.js";
import { isWithin } from "../languages/paths.js";
import type { FileRow, Model } from "../model/model.js";

export interface PathStatus {
  /** A folder's path ends in a slash. */
  path: string;
  /**
   * `partial`: indexed around a syntax error. `skipped`: source that could not be indexed. `excluded`: left
   * out by a rule. `unsupported`: not in a language that amk parses.
   */
  status: "indexed" | "partial" | "skipped" | "excluded" | "unsupported" | "folder" | "missing";
  reason?: string;
  detail: string;
}

/** `items` are the paths that were asked about, and the gaps in or below them, the most serious first. */
export interface Coverage extends Page<PathStatus> {
  /** Whether git gave the list of files. */
  listedBy: "git" | "walk";
  indexed: number;
  partial: number;
  skipped: number;
  /** How many files or whole folders each kind of rule left out. */
  excluded: Record<string, number>;
  /** How many files of each extension are in no language that amk parses. */
  unsupported: Record<string, number>;
  /** Imports that point into the project but lead to no file. */
  missingImports: Page<{ path: string; line: number; specifier: string }>;
}

/** These cannot hide source, and are counted without being listed. */
const HARMLESS = new Set(["binary", "lockfile", "cache"]);
/** Every project has these, and its owner knows of them: they are listed only under a path that was asked about. */
const EXPECTED = new Set(["git-ignored"]);

interface CoverageOptions {
  /** The gaps that were found outside the index. They are listed first. */
  otherGaps?: readonly PathStatus[];
  /** What the rules exclude, such as a file of secrets, is counted but not listed. */
  shared?: boolean;
}

export function coverage(
  model: Model,
  paths: readonly string[],
  request: PageRequest,
  { otherGaps = [], shared }: CoverageOptions = {},
): Coverage {
  const { listing } = model;
  const isAsked = (path: string) =>
    paths.length === 0 || paths.some((asked) => isWithin(path.replace(/\/$/, ""), asked));

  const files = model.files.all().filter(({ path }) => isAsked(path));
  const excluded = listing.excluded.filter(({ path }) => isAsked(path));
  const sources = new Set(files.map(({ path }) => path));
  const unsupported = listing.files.filter(({ path }) => isAsked(path) && !sources.has(path));
  const troubled = files.filter(({ problem }) => problem !== null).map(statusOfFile);

  const asked = paths.map((path) => statusOf(model, path));
  const gaps = [
    ...otherGaps.filter(({ path }) => isAsked(path)),
    ...troubled.filter(({ status }) => status === "skipped"),
    ...troubled.filter(({ status }) => status === "partial"),
    ...(shared ? [] : excluded)
      .filter(({ reason }) => !HARMLESS.has(reason) && (paths.length > 0 || !EXPECTED.has(reason)))
      .map(statusOfExclusion),
  ].filter((gap) => !asked.some(({ path }) => path.replace(/\/$/, "") === gap.path.replace(/\/$/, "")));

  const missingImports = model.imports
    .missing()
    .filter(({ importer }) => isAsked(importer))
    .map(({ importer, line, specifier }) => ({ path: importer, line, specifier }));

  return {
    ...page([...asked, ...gaps], request),
    listedBy: listing.source,
    indexed: files.filter(({ digest }) => digest !== null).length,
    partial: troubled.filter(({ status }) => status === "partial").length,
    skipped: troubled.filter(({ status }) => status === "skipped").length,
    excluded: tally(excluded.map(({ reason }) => reason)),
    unsupported: tally(
      unsupported.map(({ path }) => (extensionOf(path) ? `.${extensionOf(path)}` : "no extension")),
    ),
    missingImports: page(missingImports, request),
  };
}

export function statusOf(model: Model, path: string): PathStatus {
  const file = model.files.at(path);
  if (file) return statusOfFile(file);

  const { listing } = model;
  const exclusion = listing.excluded.find((each) => isWithin(path, each.path.replace(/\/$/, "")));
  if (exclusion) return { ...statusOfExclusion(exclusion), path };
  if (listing.files.some((each) => each.path === path)) {
    return { path, status: "unsupported", detail: "is not in a language that amk parses" };
  }
  if (path === "" || [...listing.files, ...listing.excluded].some((each) => isWithin(each.path, path))) {
    const indexed = model.files.under(path).filter(({ digest }) => digest !== null).length;
    return {
      path: `${path || "."}/`,
      status: "folder",
      detail: `is a folder with ${counted(indexed, "indexed file")}`,
    };
  }
  return { path, status: "missing", detail: "is not among the project's files" };
}

function statusOfFile({
  path,
  digest,
  problem,
  detail,
  language,
  lines,
  symbols,
  isGenerated,
}: FileRow): PathStatus {
  if (problem !== null)
    return { path, status: digest === null ? "skipped" : "partial", reason: problem, detail: detail ?? "" };
  const size = `${language}, ${counted(lines, "line")}, ${counted(symbols, "symbol")}`;
  return {
    path,
    status: "indexed",
    detail: isGenerated ? `${size}; generated, so kept out of the map` : size,
  };
}

function statusOfExclusion({ path, reason, detail }: Exclusion): PathStatus {
  return { path, status: "excluded", reason, detail };
}

/** Counts, the largest first. */
export function tally(keys: readonly string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([a, left], [b, right]) => right - left || (a < b ? -1 : 1)));
}
