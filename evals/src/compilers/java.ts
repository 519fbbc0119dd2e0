import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";

const SOURCES = fileURLToPath(new URL("java", import.meta.url));

/** Lombok changes the compiler's trees, so it needs access to them. */
const OPENED = "code comp file jvm main model parser processing tree util"
  .split(" ")
  .map((name) => `--add-opens=jdk.compiler/com.sun.tools.javac.${name}=ALL-UNNAMED`);

/** Runs one of the Java oracles on a folder, and returns its rows. `classPath` lists the dependencies that it may see. */
export function runJavaOracle(
  root: string,
  program: "ListCalls" | "ListUses",
  classPath: readonly string[] = [],
): Promise<string[][]> {
  return withScratchFolder((classes) => {
    execute({
      program: "javac",
      args: ["-d", classes, "-sourcepath", SOURCES, join(SOURCES, `${program}.java`)],
    });
    const dependencies = join(classes, "dependencies.txt");
    writeFileSync(dependencies, classPath.join("\n"));
    const args = [...OPENED, `-Ddependencies=${dependencies}`, "-cp", classes, program, root];
    const rows = execute({ program: "java", args, cwd: root });
    return rows
      .trimEnd()
      .split(/\r?\n/)
      .map((row) => row.split("\t"));
  });
}
