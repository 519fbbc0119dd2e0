import * as v from "valibot";
import { runGoOracle } from "../../compilers/go.js";
import type { Corpus } from "../../corpora/catalog.js";
import type { Verdict } from "../answers.js";

const call = { file: v.string(), name: v.string() };
const VerdictsSchema = v.array(
  v.variant("kind", [
    v.object({ ...call, kind: v.literal("resolved"), files: v.array(v.string()) }),
    v.object({ ...call, kind: v.literal("external") }),
    v.object({ ...call, kind: v.literal("unknown") }),
  ]),
);

/** Asks `go/types` where each named call leads, in a module or in a copy of the standard library. */
export async function askGoTypes(root: string, { judgedPackages }: Corpus): Promise<Verdict[]> {
  return v.parse(VerdictsSchema, await runGoOracle(root, "calls", judgedPackages));
}
