import { runJavaOracle } from "../../compilers/java.js";
import type { Verdict } from "../answers.js";

/** Asks javac where each call leads. Dependencies are not fetched, so calls into them are not judged. */
export async function askJavac(root: string): Promise<Verdict[]> {
  return verdictsIn(await runJavaOracle(root, "ListCalls"));
}

export function verdictsIn(rows: readonly string[][]): Verdict[] {
  return rows.map(([file = "", name = "", target = ""]): Verdict => {
    if (target === "external" || target === "unknown") return { file, name, kind: target };
    return { file, name, kind: "resolved", files: [target] };
  });
}
