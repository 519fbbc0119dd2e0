import { isTestFile } from "@amk/core/source";
import { conventionsOf } from "../languages/catalog.js";
import type { Model } from "./model.js";

/** Whether a file is a test. One that is not in the index is judged by its path, and by `text` if that is known. */
export function isTestAt(model: Model, path: string, text?: string): boolean {
  const file = model.files.at(path);
  return file ? file.isTest === 1 : isTestFile(path, text);
}

/** Whether a symbol is a test that stands in the same file as the code. */
export function isInlineTest(path: string, qualifiedName: string | null): boolean {
  return conventionsOf({ path }).inlineTests?.test(qualifiedName ?? "") ?? false;
}
