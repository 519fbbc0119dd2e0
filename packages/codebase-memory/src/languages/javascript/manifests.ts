import { parseJsonc } from "@amk/core/text";
import * as v from "valibot";
import type { Project } from "../description.js";

// A field of the wrong type is ignored rather than refused, because these files belong to other tools.
const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
const text = lenient(v.string());
const table = lenient(v.record(v.string(), v.unknown()));

const packageSchema = v.object({
  name: text,
  source: text,
  types: text,
  module: text,
  main: text,
  bin: v.optional(v.unknown()),
  exports: v.optional(v.unknown()),
  imports: table,
  dependencies: table,
  devDependencies: table,
});

const tsconfigSchema = v.object({
  extends: lenient(v.union([v.string(), v.array(v.string())])),
  references: lenient(v.array(v.object({ path: v.string() }))),
  compilerOptions: lenient(v.object({ baseUrl: text, outDir: text, rootDir: text, paths: table })),
});

export type PackageManifest = v.InferOutput<typeof packageSchema>;

export const readPackage = (project: Project, path: string) => readJson(project, path, packageSchema);
export const readTsconfig = (project: Project, path: string) => readJson(project, path, tsconfigSchema);

export function readJson<Schema extends v.GenericSchema>(project: Project, path: string, schema: Schema) {
  try {
    return v.parse(schema, parseJsonc(project.read(path) ?? ""));
  } catch {
    // Imports that depend on a broken manifest are reported as not found.
    return undefined;
  }
}

/** Every string within a value, such as the files under an export's conditions. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The paths that a table of patterns maps a specifier to. A pattern has at most one `*`, and the longest prefix wins. */
export function matchPatterns(patterns: Record<string, unknown>, specifier: string): string[] {
  if (Object.hasOwn(patterns, specifier)) return stringsIn(patterns[specifier]);

  const byPrefixLength = Object.keys(patterns).sort((a, b) => b.indexOf("*") - a.indexOf("*"));
  for (const pattern of byPrefixLength) {
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return stringsIn(patterns[pattern]).map((target) => target.split("*").join(middle));
  }
  return [];
}
