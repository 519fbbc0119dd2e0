import { isAmkError } from "@amk/core";
import { readProjectText } from "@amk/core/text";
import { FILE_KINDS, MAX_FILE_BYTES, type FileKind } from "../store/files.js";
import type { SpecFolder } from "../store/folder.js";
import { readCriteria, type Criteria } from "./criteria.js";
import { parseDocument, type Document } from "./document.js";
import { readTestPlan, type TestPlan } from "./test-plan.js";

/** What a spec's files say, before any of it is held against the code. */
export interface WrittenSpec extends Criteria {
  folder: SpecFolder;
  documents: Document[];
  /** The PRD and the TRD. A lite spec's one file is both. */
  requirements: Document | undefined;
  design: Document | undefined;
  tests: TestPlan;
  unreadable: { path: string; message: string; fix: string }[];
}

export function readSpec(root: string, folder: SpecFolder): WrittenSpec {
  const documents: Document[] = [];
  const unreadable: WrittenSpec["unreadable"] = [];
  for (const kind of FILE_KINDS) {
    const path = folder.files[kind];
    if (path === undefined) continue;
    try {
      documents.push(parseDocument(kind, path, readProjectText(root, path, { maxBytes: MAX_FILE_BYTES })));
    } catch (error) {
      if (!isAmkError(error)) throw error;
      unreadable.push({
        path,
        message: error.message.replace(`${root}/`, ""),
        fix: error.hint ?? "Mend it.",
      });
    }
  }

  const first = (...kinds: FileKind[]) =>
    kinds.flatMap((kind) => documents.filter((each) => each.kind === kind))[0];
  const [requirements, design] = [first("prd", "lite"), first("trd", "lite")];
  const found = readCriteria(requirements);
  const tests = readTestPlan(found.criteria, requirements, design);
  return { folder, documents, requirements, design, tests, unreadable, ...found };
}
