import { readFileSync } from "node:fs";
import { sep } from "node:path";
import * as v from "valibot";
import { PositionSchema, findDefinitions, runPythonScript, type Target } from "../../compilers/python.js";
import type { Corpus } from "../../corpora/catalog.js";
import type { Verdict } from "../answers.js";

const CallsSchema = v.record(v.string(), v.array(v.object({ name: v.string(), position: PositionSchema })));

/** Asks Pyright's language server where each named call leads. */
export async function askPyright(root: string, { imports = [] }: Corpus): Promise<Verdict[]> {
  const calls = v.parse(CallsSchema, runPythonScript("list_calls.py", root));
  const found = await findDefinitions(root, imports, calls);
  return found.map(({ file, site, targets }) => judge(root, { file, name: site.name }, targets));
}

function judge(root: string, call: { file: string; name: string }, targets: Target[]): Verdict {
  const local = targets.filter(({ file }) => file.startsWith(root + sep));
  const definitions = local.flatMap((target) => {
    const name = definedName(target);
    return name ? { name, file: target.file } : [];
  });
  if (definitions[0]) {
    const files = definitions.map(({ file }) => file);
    return { kind: "resolved", file: call.file, name: definitions[0].name, files };
  }
  const leavesCorpus = targets.length > 0 && local.length === 0;
  return { kind: leavesCorpus ? "external" : "unknown", ...call };
}

/** The name at a target, when a `def` or `class` introduces it. */
function definedName({ file, position }: Target): string | undefined {
  const line = readFileSync(file, "utf8").split("\n")[position.line] ?? "";
  const [, keyword, name] = /^(\s*(?:async\s+def|def|class)\s+)(\w+)/.exec(line) ?? [];
  return keyword?.length === position.character ? name : undefined;
}
