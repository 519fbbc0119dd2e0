import { rmSync } from "node:fs";
import { join } from "node:path";
import { SPEC } from "../../../test/manual/project.js";
import { checkout } from "../../../test/support/run-amk.js";

const TSC = join(checkout, "node_modules/typescript/bin/tsc");

/** What the programs take for granted. */
const SETTING = {
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      strict: true,
      module: "nodenext",
      target: "es2023",
      typeRoots: [join(checkout, "node_modules/@types")],
      types: ["node"],
    },
    files: ["example.ts"],
  }),
  "package.json": '{ "type": "module", "scripts": { "test": "node --version" } }',
  "src/upload.ts": "export function uploadFile() {}\n",
  "test/upload.test.ts": 'import { uploadFile } from "../src/upload.js";\nuploadFile();\n',
  ".agent/work/retry-uploads/SPEC.md": SPEC,
};

/** Checks a program against the published types, and runs it. */
export function expectToRun(project, program: string) {
  project.npm("install", "--ignore-scripts", ...program.match(/(?<=")@amk\/[\w-]+/g));
  rmSync(project.path(".agent"), { recursive: true, force: true });
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.write({ ...SETTING, "example.ts": program });
  project.node(TSC);
  project.node("example.js");
}
