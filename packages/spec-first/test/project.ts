import { openCodebaseMemory } from "@amk/codebase-memory";
import { composeSkills } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { openSpecFirst } from "@amk/spec-first";
import { skill } from "@amk/spec-first/skill";
import { onTestFinished } from "vitest";
import { scratchFolder, scratchRepository, type Files } from "../../../test/support/scratch.js";

export const PRD_PATH = ".agent/work/retry/PRD.md";
export const TRD_PATH = ".agent/work/retry/TRD.md";

export const PRD = `# Retry uploads

## Problem

One dropped connection loses the whole upload.

## Acceptance criteria

- [ ] AC1: A failed upload is tried again after a pause
- [ ] AC2: The third failure is final

## Non-goals

- Resuming from the middle

## Open questions

- [x] How many tries? Three.

## Assumptions

- [x] Uploads are idempotent: the server's docs say so
`;

export const TRD = `# Retry uploads: design

## Approach

Loop in \`src/upload.js#upload\`.

## Rejected alternatives

- A queue in \`src/queue.js\`: too much for one call

## Tests

- AC1: \`test/upload.test.js\` fails once
- AC2: \`test/upload.test.js\` fails always

## Rollback

Revert the commit.

## Blast radius

Only the sync job.
`;

export const CODE = {
  "src/upload.js": "export function upload(send) {\n  return send(3);\n}\n\nexport const other = () => 1;\n",
  "src/sync.js":
    'import { upload } from "./upload.js";\nexport function mirror() {\n  upload(() => {});\n}\n',
  "test/upload.test.js": 'import { upload } from "../src/upload.js";\nupload((tries) => tries);\n',
};

export const SPEC = { [PRD_PATH]: PRD, [TRD_PATH]: TRD };

/** The quickest command that passes wherever these tests can run. */
export const PASS = ["git", "--version"];
export const script = (code: string, ...args: string[]) => [process.execPath, "-e", code, ...args];

/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");

export async function project(files: Files = { ...CODE, ...SPEC }, { graph = false, git = false } = {}) {
  const folder = git ? scratchRepository(files) : scratchFolder(files);
  const { root } = folder;
  const code = graph ? await openCodebaseMemory({ root }) : undefined;
  onTestFinished(() => code?.close());
  const specs = await openSpecFirst({ root, codeGraph: code?.codeGraph });
  const kit = composeSkills({ root, skills: [briefSkill, skill] });

  return {
    ...folder,
    specs,
    kit,
    edit: (path: string, from: string, to: string) =>
      folder.write({ [path]: folder.read(path).replace(from, to) }),
    verify: (criteria = "AC1", more = {}) =>
      specs.verify("retry", {
        criteria: criteria.split(","),
        anchors: ["src/upload.js#upload"],
        tests: ["test/upload.test.js"],
        command: PASS,
        ...more,
      }),
    states: async () => (await specs.status("retry")).criteria.map(({ state }) => state),
    /** Each finding as `FILE:LINE RULE`, with a `?` after a warning. */
    findings: async (slug = "retry") =>
      (await specs.status(slug)).findings.map(
        ({ path, line, rule, blocks }) => `${path.split("/").at(-1)}:${line} ${rule}${blocks ? "" : "?"}`,
      ),
  };
}
