import { fileURLToPath } from "node:url";
import { execute } from "../../support/execute.js";
import type { Verdict } from "../answers.js";

const ORACLE = fileURLToPath(new URL("ListCalls.java", import.meta.url));

/** Asks javac where each call leads. Dependencies are not fetched, so calls into them are not judged. */
export async function askJavac(root: string): Promise<Verdict[]> {
  const rows = execute({ program: "java", args: [ORACLE, root], cwd: root })
    .trimEnd()
    .split("\n");
  return rows.map((row): Verdict => {
    const [file = "", name = "", target = ""] = row.split("\t");
    if (target === "external" || target === "unknown") return { file, name, kind: target };
    return { file, name, kind: "resolved", files: [target] };
  });
}
