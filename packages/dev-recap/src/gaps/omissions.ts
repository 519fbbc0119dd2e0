// What the work still needs in files that it did not touch.
import { listed } from "@amk/core/output";
import type { Check } from "./check.js";

const MAX_PATHS = 4;

export const staleGenerated: Check = {
  kind: "stale-generated",
  title: "Sources whose generated files did not change",
  needsGraph: true,
  find: (work) =>
    work.staleGenerated.map(({ path, line, outputs }) => ({
      path,
      line,
      text: `changed, and these were not generated again: ${listed(outputs, MAX_PATHS)}`,
    })),
};

export const missingKeys: Check = {
  kind: "missing-translation",
  title: "Keys without a translation",
  needsGraph: true,
  find: (work) =>
    work.missingKeys.map(({ key, path, line, missingFrom }) => ({
      path,
      line,
      text: `${key} is missing from ${listed(missingFrom, MAX_PATHS)}`,
    })),
};
