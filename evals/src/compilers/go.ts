import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";

const ORACLE = fileURLToPath(new URL("go", import.meta.url));

/** Runs the Go oracle on a module or on a copy of the standard library. By default it checks every package. */
export function runGoOracle(root: string, question: "calls" | "uses", chosen?: string[]): Promise<unknown> {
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
    // With -e, a package is listed even if the files that it embeds have not been built.
    const packages = chosen ?? go(root, "list", "-e", "./...").split("\n");
    const flags = [`-uses=${question === "uses"}`, "-root", root, ...options];
    return JSON.parse(go(ORACLE, "run", ".", ...flags, ...packages));
  });
}
