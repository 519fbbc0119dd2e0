import * as v from "valibot";
import { execute } from "../support/execute.js";
import type { Definition } from "./compare.js";

const TagSchema = v.object({
  name: v.string(),
  path: v.string(),
  line: v.number(),
  kind: v.string(),
  scopeKind: v.optional(v.string()),
});

const OPTIONS = [
  // The user's own configuration would change the answer.
  "--options=NONE",
  "--output-format=json",
  "--fields=+nKs",
  "--extras=-{anonymous}-{pseudo}",
  "--kinds-C=+p",
  "--kinds-C++=+p",
  "--map-MatLab=-.m",
  "--sort=no",
];

/** What Universal Ctags finds under `root`. A kind says what it is nested in, as in "variable in function". */
export function ctagsDefinitions(root: string): Definition[] {
  const args = [...OPTIONS, "--exclude=.agent", "--recurse", "-f", "-"];
  const lines = execute({ program: "ctags", args, cwd: root }).split("\n");
  return lines.filter(Boolean).map((text) => {
    const { name, path, line, kind, scopeKind } = v.parse(TagSchema, JSON.parse(text));
    return { name, path, line, kind: scopeKind ? `${kind} in ${scopeKind}` : kind };
  });
}
