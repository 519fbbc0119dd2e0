import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks } from "@amk/core/project";
import * as v from "valibot";
import { ChoicesSchema, mergeChoices, NO_CHOICES, RECEIPT_FILES, type Choices } from "./choices.js";

const Receipt = v.object({ choices: ChoicesSchema });

/** What `amk init` was asked for here, read without the installer's code. A damaged receipt goes to `onFault`. */
export function readChoices(root: string, onFault: (message: string) => void): Choices {
  let choices = NO_CHOICES;
  for (const path of Object.values(RECEIPT_FILES)) {
    try {
      assertNoLinks(root, path);
      if (!statSync(join(root, path), { throwIfNoEntry: false })?.isFile()) continue;
      const receipt: unknown = JSON.parse(readFileSync(join(root, path), "utf8").trimStart());
      choices = mergeChoices(choices, v.parse(Receipt, receipt).choices);
    } catch {
      onFault(`${path} cannot be read.`);
    }
  }
  return choices;
}
