import type { Database } from "@amk/core/sqlite";
import { topLevelOf, type Link } from "../impact/reverse-graph.js";
import { languageOf } from "../languages/catalog.js";
import { pythonLinker, unitOf } from "../languages/python/linker.js";
import { allFiles } from "../queries/file-lookup.js";
import { moduleNameOf } from "./leftovers.js";

interface Import {
  file: number;
  importer: string;
  line: number;
  specifier: string;
  status: "missing" | "external";
}

const UNLINKED = `
  SELECT file, files.path AS importer, line, specifier, status FROM imports JOIN files ON id = file
  WHERE status != 'linked' AND family = ? AND instr(specifier, ?)`;

/** The imports that still ask for a file that is gone. */
export function brokenImports(database: Database, gone: string): Link[] {
  const family = languageOf(gone)?.family ?? "";
  const name = moduleNameOf(gone);
  const naming = database
    .query<Import>(UNLINKED)
    .all(family, name)
    .filter(({ specifier }) => endsWithName(specifier, name));

  const missing = naming.filter(({ status }) => status === "missing");
  const external = family === "python" ? naming.filter(({ status }) => status === "external") : [];
  return [...missing, ...onceLinked(database, external, gone)].map(({ file, line }) => ({
    source: topLevelOf(file),
    line,
    relation: "imports",
  }));
}

/** An extension, or one imported member, may follow the name. */
function endsWithName(specifier: string, name: string): boolean {
  const parts = specifier.split(/[/.:\\]/);
  return parts.slice(-2).includes(name) || specifier.endsWith(name);
}

/** In Python, a top-level module that is gone looks like a dependency, until it is put back. */
function onceLinked(database: Database, imports: readonly Import[], gone: string): Import[] {
  if (imports.length === 0) return [];
  const paths = new Set([...allFiles(database).map(({ path }) => path), gone]);
  const link = pythonLinker({ name: "", paths, read: () => undefined });
  return imports.filter(({ specifier, importer }) => {
    const found = link(specifier, importer);
    return typeof found === "object" && found.unit === unitOf(gone);
  });
}
