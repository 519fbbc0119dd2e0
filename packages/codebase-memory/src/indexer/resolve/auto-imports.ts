import { AUTO_IMPORTS, EVERY_UNIT } from "../../facts/surface.js";
import type { Family } from "../../languages/catalog.js";
import { isWithin } from "../../languages/paths.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, isInside, type Values } from "./values.js";
import type { SourceFile, Workspace } from "./workspace.js";

/** What a name means where a tool imports it for the file. Only the innermost folder with auto-imports counts. */
export function autoImported(
  { modules, trace }: Evaluator,
  workspace: Workspace,
  family: Family,
  file: SourceFile,
  name: string,
): Values {
  trace.units.add(EVERY_UNIT);
  trace.names.add(AUTO_IMPORTS).add(name);
  const around = workspace.autoImports(family).filter(({ folder }) => isWithin(file.path, folder));
  const depth = Math.max(...around.map(({ folder }) => folder.length));

  for (const { files, names } of around.filter(({ folder }) => folder.length === depth)) {
    for (const [each, path, exported] of names) {
      const found = each === name ? modules.exported(path, exported) : NOTHING;
      if (found.length > 0) return found;
    }
    for (const path of files) {
      const found = modules.mayExport(path, name) ? modules.exported(path, name) : NOTHING;
      if (found.some(isInside)) return found;
    }
  }
  return NOTHING;
}
