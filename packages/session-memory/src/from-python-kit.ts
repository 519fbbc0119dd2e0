import { join } from "node:path";
import type { KitImport, KitImportRequest, PostgresStore } from "@amk/core";
import { counted } from "@amk/core/output";
import { PYTHON_KIT_DATA } from "@amk/core/project";
import { openSessionMemory } from "./open.js";
import { isPythonKitRecord } from "./transfer/python-kit.js";
import { readRecords } from "./transfer/records.js";

const entries = (count: number) =>
  count > 0 ? counted(count, "entry of conversations", "entries of conversations") : undefined;

export async function importPythonKit(
  { root, files, dryRun }: KitImportRequest,
  store?: PostgresStore,
): Promise<KitImport[]> {
  const file = PYTHON_KIT_DATA.sessions;
  if (!files.includes(file)) return [];
  let count = 0;
  for await (const record of readRecords(join(root, file))) if (isPythonKitRecord(record)) count++;
  if (dryRun || count === 0) return [{ file, added: entries(count), skipped: [] }];

  const memory = await openSessionMemory({ root, store });
  try {
    if (memory.disabled)
      return [{ file, skipped: [`Session memory is off. Once it is on, run: amk session import ${file}`] }];
    const { added, brokenLines, problems } = await memory.import({ paths: [join(root, file)] });
    const broken = brokenLines > 0 ? [`${counted(brokenLines, "line")} could not be read.`] : [];
    return [{ file, added: entries(added), skipped: [...broken, ...problems.map(({ problem }) => problem)] }];
  } finally {
    await memory.close();
  }
}
