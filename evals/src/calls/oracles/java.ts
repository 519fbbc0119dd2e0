import { runJavaOracle } from "../../compilers/java.js";
import type { Verdict } from "../answers.js";

/** Asks javac where each call leads. Dependencies are not fetched, so calls into them are not judged. */
export async function askJavac(root: string): Promise<Verdict[]> {
  const rows = await runJavaOracle(root, "ListCalls");
  return rows.map(([file = "", name = "", target = ""]): Verdict => {
    if (target === "external" || target === "unknown") return { file, name, kind: target };
    return { file, name, kind: "resolved", files: [target] };
  });
}
