import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";

const SOURCES = fileURLToPath(new URL("java", import.meta.url));

/** Runs one of the Java oracles on a folder, and returns its rows. Dependencies are not fetched. */
export function runJavaOracle(root: string, program: "ListCalls" | "ListUses"): Promise<string[][]> {
  return withScratchFolder((classes) => {
    execute({
      program: "javac",
      args: ["-d", classes, "-sourcepath", SOURCES, join(SOURCES, `${program}.java`)],
    });
    const rows = execute({ program: "java", args: ["-cp", classes, program, root], cwd: root });
    return rows
      .trimEnd()
      .split(/\r?\n/)
      .map((row) => row.split("\t"));
  });
}
