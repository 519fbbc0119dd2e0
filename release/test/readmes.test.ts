import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { codeBlocks, wordsOf } from "../../test/support/markdown.js";
import { checkout } from "../../test/support/run-amk.js";
import { SHOP } from "../../test/support/shop.js";
import { PACKAGES, consumer } from "./support/consumer.js";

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
  ".agent/work/retry-uploads/SPEC.md": `# Retry uploads

## Problem

An upload fails if the connection drops once.

## Acceptance criteria

- [ ] AC1: A failed upload is tried again.

## Approach

Loop in \`src/upload.ts#uploadFile\`.
`,
};

/** Runs a block's lines until one needs a person: it asks, or a comment says what to do. Returns how many of amk's ran. */
function runCommands(project, block: string) {
  let count = 0;
  for (const line of block.split("\n")) {
    const [tool, ...args] = wordsOf(line);
    if (tool === "#") break;
    if (tool === "npm") {
      project.npm(...args, "--ignore-scripts");
      continue;
    }
    count++;
    expect([tool, args[0]]).toEqual(["npx", "amk"]);
    const asks = line.endsWith("and asks");
    const { status, stdout, stderr } = project.tryAmk(...args.slice(1));
    expect(status, `${line}\n${stdout}${stderr}`).toBe(asks ? 3 : 0);
    if (asks) break;
  }
  return count;
}

/** Checks a program against the published types, and runs it. */
function runProgram(project, program: string) {
  project.npm("install", "--ignore-scripts", ...program.match(/(?<=")@amk\/[\w-]+/g));
  rmSync(project.path(".agent"), { recursive: true, force: true });
  project.git("update-ref", "refs/remotes/origin/main", "HEAD");
  project.write({ ...SETTING, "example.ts": program });
  project.node(TSC);
  project.node("example.js");
}

test.each(PACKAGES)("$name installs alone, and its README's examples run", ({ name, readme }) => {
  const project = consumer(SHOP);
  project.npm("install", "--ignore-scripts", name);
  expect(project.installed()).toEqual([...new Set(["@amk/core", name])].sort());

  project.write({ "src/refunds.py": SHOP["src/refunds.py"].replace("<=", "<") });
  const [commands] = codeBlocks(readme, "sh");
  const [program] = codeBlocks(readme, "ts");
  const commandsRun = runCommands(project, commands);
  if (program) runProgram(project, program);
  else expect(commandsRun).toBeGreaterThan(0);
});
