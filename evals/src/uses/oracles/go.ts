import * as v from "valibot";
import { runGoOracle } from "../../compilers/go.js";
import type { Subject } from "../subjects.js";
import { ReportSchema, type Report } from "../truth.js";

/** Asks `go/types` where each name leads. */
export async function askGoTypes(root: string, { corpus }: Subject): Promise<Report> {
  return v.parse(ReportSchema, await runGoOracle(root, "uses", corpus?.judgedPackages));
}
