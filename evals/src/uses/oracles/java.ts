import * as v from "valibot";
import { runJavaOracle } from "../../compilers/java.js";
import { KINDS, pathFrom, type Report } from "../truth.js";

/** Asks javac where each name leads. */
export async function askJavac(root: string): Promise<Report> {
  const report: Report = { declarations: [], references: [] };
  for (const [kind, file = "", line, name = "", id = ""] of await runJavaOracle(root, "ListUses")) {
    const place = { path: pathFrom(root, file), line: Number(line), name };
    if (v.is(v.picklist(KINDS), kind)) report.declarations.push({ ...place, id, kind });
    else report.references.push({ ...place, targets: [id], isCall: kind === "call" });
  }
  return report;
}
