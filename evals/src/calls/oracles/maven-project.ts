import { existsSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { AmkError } from "@amk/core";
import { runJavaOracle } from "../../compilers/java.js";
import { git } from "../../corpora/fetch.js";
import type { Verdict } from "../answers.js";
import { verdictsIn } from "./java.js";

const CLASS_PATH = "target/classpath.txt";

/** Asks javac about all the modules of a Maven project at once, with their dependencies and with Lombok. */
export async function askMavenProject(root: string): Promise<Verdict[]> {
  const modules = git(root, "ls-files", "-z", "pom.xml", "*/pom.xml")
    .split("\0")
    .map((manifest) => join(root, dirname(manifest)))
    .filter((folder) => existsSync(join(folder, CLASS_PATH)));
  if (modules.length === 0) {
    throw new AmkError("no_dependencies", `The dependencies of ${root} are not listed.`, {
      hint: `Run this there first: mvn compile dependency:build-classpath -Dmdep.outputFile=${CLASS_PATH}`,
      kind: "usage",
    });
  }
  const classPath = modules.flatMap((folder) => [
    join(folder, "target", "classes"),
    ...readFileSync(join(folder, CLASS_PATH), "utf8").trim().split(delimiter),
  ]);
  return verdictsIn(await runJavaOracle(root, "ListCalls", [...new Set(classPath)].filter(existsSync)));
}
