import { isAmkError, type KitImport, type KitImportRequest } from "@amk/core";
import { isIgnoredByGit } from "@amk/core/git";
import { counted } from "@amk/core/output";
import { PYTHON_KIT_DATA } from "@amk/core/project";
import { openDurableMemory } from "./memory.js";

const SOURCES = [
  [PYTHON_KIT_DATA.notes, "agent-memory-kit"],
  [PYTHON_KIT_DATA.decisions, "adr"],
] as const;

export async function importPythonKit({
  root,
  files,
  dryRun,
  isPrivate,
}: KitImportRequest): Promise<KitImport[]> {
  const imports: KitImport[] = [];
  const memory = await openDurableMemory({ root });
  try {
    for (const [file, from] of SOURCES.filter(([path]) => files.includes(path))) {
      // What the user kept out of git must not become a file that is committed.
      const scope = isPrivate || (await isIgnoredByGit(root, file)) ? "personal" : "team";
      const { items = [], skipped = [] } =
        (await memory.import(file, { from, scope, dryRun }).catch((error: unknown) => {
          if (!isAmkError(error) || error.code !== "nothing_to_import") throw error;
        })) ?? {};
      imports.push({
        file,
        added: items.length > 0 ? counted(items.length, `${scope} note`) : undefined,
        writes: scope === "team" ? items.map(({ path }) => path) : [],
        skipped: skipped.map(({ path, line, reason }) => `${path}:${line}: ${reason}`),
      });
    }
    return imports;
  } finally {
    await memory.close();
  }
}
