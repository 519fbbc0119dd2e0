// What a removal, a rename or a move left behind.
import type { DanglingImport, DanglingUse } from "@amk/core";
import type { FileChange } from "@amk/core/changes";
import { uniqueBy } from "../../model/lists.js";
import type { Model } from "../../model/model.js";
import { isInlineTest, isTestAt } from "../../model/tests.js";
import type { Leftover, Leftovers } from "./leftovers.js";

/** A broken import is reported as such, and a test's helper is found by running that test. */
export function danglingUses(model: Model, { listed, imports }: Leftovers): DanglingUse[] {
  const broken = new Set(imports.map(({ path, line }) => `${path}:${line}`));
  const symbolInFile = ({ path, was }: Leftover) => `${path} ${was.path} ${was.qualifiedName}`;
  const used = new Set(listed.filter(({ role }) => role !== "import").map(symbolInFile));
  // Whoever mends a use will also mend the import that it comes through.
  const leads = listed.filter((each) => each.role !== "import" || !used.has(symbolInFile(each)));
  return uniqueBy(leads, ({ path, line }) => `${path}:${line}`)
    .filter(({ was }) => !isTestAt(model, was.path) && !isInlineTest(was.path, was.qualifiedName))
    .filter(({ path, line }) => !broken.has(`${path}:${line}`))
    .map(({ path, line, spelling, was, now }) => ({ path, line, spelling, was, now }));
}

export function danglingImports(files: readonly FileChange[], { imports }: Leftovers): DanglingImport[] {
  const changes = new Map(files.map((file) => [file.was ?? file.path, file]));
  return imports.map(({ path, line, specifier, target }) => {
    const change = changes.get(target);
    const now = change?.status === "removed" ? undefined : (change?.path ?? target);
    return { path, line, specifier, was: target, now };
  });
}
