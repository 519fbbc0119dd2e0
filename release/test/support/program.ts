import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SPEC } from "../../../test/manual/project.js";
import { checkout } from "../../../test/support/run-amk.js";

const TSC = join(checkout, "node_modules/typescript/bin/tsc");

const developedWith = (folder: string): Record<string, string> =>
  JSON.parse(readFileSync(join(checkout, folder, "package.json"), "utf8")).devDependencies;

/** The frameworks that a program may import, at the versions that the adapters are tested with. */
const FRAMEWORKS = {
  ...developedWith("packages/agent-memory"),
  ...developedWith("packages/agent-memory/frameworks"),
};

function frameworksOf(program: string): string[] {
  return Object.entries(FRAMEWORKS)
    .filter(([name]) => !name.startsWith("@amk/") && new RegExp(`from "${name}["/]`).test(program))
    .map(([name, version]) => `${name}@${version}`);
}

/** What the programs take for granted. */
const setting = ({ skipLibCheck }) => ({
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      strict: true,
      skipLibCheck,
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
});

/** Checks a program against the published types, runs it, and gives what it printed. */
export function expectToRun(project, program: string) {
  const frameworks = frameworksOf(program);
  const hasFrameworks = frameworks.length > 0;
  project.npm("install", "--ignore-scripts", ...program.match(/(?<=")@amk\/[\w-]+/g), ...frameworks);
  rmSync(project.path(".agent"), { recursive: true, force: true });
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  // Some frameworks' own declarations do not pass a strict check.
  project.write({ ...setting({ skipLibCheck: hasFrameworks }), "example.ts": program });
  project.node(TSC);
  // Most of them need Node 22.
  const node =
    hasFrameworks && Number.parseInt(process.versions.node) < 22
      ? process.env.AMK_TEST_NODE_24
      : process.execPath;
  if (node) return project.shell(`"${node}" example.js`, { MASTRA_TELEMETRY_DISABLED: "1" });
  process.stderr.write(
    `Compiled a program for ${frameworks[0]}, and did not run it. Set AMK_TEST_NODE_24.\n`,
  );
  return "";
}
