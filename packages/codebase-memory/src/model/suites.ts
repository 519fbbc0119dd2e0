// Of the test files, a runner is given the suites. The others are their helpers.
import { holdsTests } from "@amk/core/source";
import { USE_ROLES } from "../facts/occurrences.js";
import { fileIdOf } from "../facts/symbol-ids.js";
import { conventionsOf } from "../languages/catalog.js";
import { memoize } from "./memoize.js";
import type { Model } from "./model.js";
import { settingsThatLoad } from "./test-setup.js";
import { textFile } from "./text/text-file.js";

const SUPPORT_FOLDER = /(^|\/)(fixtures|__fixtures__|testdata|__mocks__)\/|(^|\/)__init__\.py$/;

/** Whether a runner would find tests in a test file, or in a file that has them beside its code. */
export function isCollected(model: Model, path: string): boolean {
  return holdsTests(path, () => textFile(model, path).text);
}

/** A test file that declares no test, and that nothing uses, is taken for a script that checks in its own way. */
export const isSuite = memoize((model, path: string): boolean => {
  const file = model.files.at(path);
  if (!file?.isTest) return false;
  if (isCollected(model, path)) return true;
  if (settingsThatLoad(model, path).length > 0) return false;
  if (SUPPORT_FOLDER.test(path) || conventionsOf(file).fixtures?.sharedFile.test(path)) return false;
  const uses = model.occurrences.ofSymbolsIn(file.id, USE_ROLES);
  return (
    uses.every(({ enclosing }) => fileIdOf(enclosing) === file.id) &&
    model.imports.leadingTo([file]).length === 0
  );
});

export const testFilesOf = memoize((model) =>
  model.files.all().filter(({ isTest, digest }) => isTest && digest !== null),
);
