import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import type { Corpus } from "../../corpora/catalog.js";
import { withScratchFolder } from "../../support/cache.js";
import { execute } from "../../support/execute.js";
import type { Verdict } from "../answers.js";

const ORACLE = fileURLToPath(new URL("go", import.meta.url));

const call = { file: v.string(), name: v.string() };
const VerdictsSchema = v.array(
  v.variant("kind", [
    v.object({ ...call, kind: v.literal("resolved"), files: v.array(v.string()) }),
    v.object({ ...call, kind: v.literal("external") }),
    v.object({ ...call, kind: v.literal("unknown") }),
  ]),
);

/** Asks `go/types` where each named call leads, in a module or in a copy of the standard library. */
export function askGoTypes(root: string, { judgedPackages }: Corpus): Promise<Verdict[]> {
  return withScratchFolder((scratch) => {
    const env = {
      ...process.env,
      GOMODCACHE: join(scratch, "modules"),
      GOFLAGS: "-modcacherw",
      GOWORK: "off",
    };
    const go = (cwd: string, ...args: string[]) => execute({ program: "go", args, cwd, env }).trim();

    function moduleOptions(): string[] {
      const vendor = join(scratch, "vendor");
      go(root, "mod", "vendor", "-o", vendor);
      const standardLibrary = join(go(root, "env", "GOROOT"), "src");
      return ["-module", go(root, "list", "-m"), "-vendor", vendor, "-std", standardLibrary];
    }

    const options = existsSync(join(root, "go.mod")) ? moduleOptions() : ["-std", join(root, "src")];
    const packages = judgedPackages ?? go(root, "list", "./...").split("\n");
    return v.parse(
      VerdictsSchema,
      JSON.parse(go(ORACLE, "run", ".", "-root", root, ...options, ...packages)),
    );
  });
}
