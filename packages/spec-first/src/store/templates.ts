import { join } from "node:path";
import { assertNoLinks } from "@amk/core/project";
import { readProjectText } from "@amk/core/text";
import { filesAmong, MAX_FILE_BYTES, TEMPLATE_FOLDER, type FileKind } from "./files.js";
import { namesIn } from "./folder.js";

// Advice is in comments, which may stay. What must be replaced is in double braces.
export const BUILT_IN: Record<FileKind, string> = {
  prd: `# {{title}}

## Problem

{{Who has the problem, what happens now, and what should happen instead}}

## Acceptance criteria

<!-- One behaviour each, which a test could tell from its absence. "amk spec verify" ticks the box. -->

- [ ] AC1: {{What must be true when this is done}}

## Non-goals

- {{What this leaves alone on purpose, or "None"}}

## Open questions

<!-- Ask the user. Then tick the box and write the answer after the question. -->

- [ ] {{What must be decided before building, or "None"}}

## Assumptions

<!-- Tick each once it has been checked, and say how. -->

- [ ] {{What is taken for granted, or "None"}}
`,
  trd: `# {{title}}: design

<!-- A small change needs only the approach and the tests: delete the other sections. -->

## Approach

<!-- Name the code in backticks, as path#symbol, so that amk can check it and find what depends on it. -->

{{What will change, and why in this way}}

## Rejected alternatives

- {{Another way, and why it lost}}

## Tests

- AC1: {{The test file, and what it shows}}

## Rollback

{{How to undo this, and what cannot be undone}}

## Blast radius

<!-- "amk spec radius {{slug}}" fills this in. Add what code cannot show, such as stored data and other services. -->
`,
  lite: `# {{title}}

## Problem

{{What happens now, and what should happen instead}}

## Acceptance criteria

- [ ] AC1: {{What must be true when this is done}}

## Approach

{{What will change, with the code in backticks as path#symbol}}

## Tests

- AC1: {{The test file, and what it shows}}
`,
  research: `# {{title}}: research

## Findings

<!-- For each: the hypothesis, how it was checked, and the evidence as path:line or a command and its output. -->

- {{What was supposed, and what turned out to be so}}

## Dead ends

- {{What was tried and why it failed, or "None"}}
`,
  progress: `# {{title}}: progress

<!-- Add an item at the end after each step: what is done, and what comes next. amk shows the last one. -->
`,
};

/** The project's own template of that kind, or else amk's. */
export function templateOf(root: string, kind: FileKind): string {
  assertNoLinks(root, TEMPLATE_FOLDER);
  const path = filesAmong(TEMPLATE_FOLDER, namesIn(join(root, TEMPLATE_FOLDER)))[kind];
  return path === undefined ? BUILT_IN[kind] : readProjectText(root, path, { maxBytes: MAX_FILE_BYTES });
}

export function fillIn(template: string, { title, slug }: { title: string; slug: string }): string {
  return template.replace(/\{\{\s*(title|slug)\s*\}\}/g, (_, name) => (name === "title" ? title : slug));
}
