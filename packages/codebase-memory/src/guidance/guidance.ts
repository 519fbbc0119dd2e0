import type { Guidance } from "@amk/core";

const contract = [
  "To find code, prefer this order: `amk map`; a query (`amk find WORDS`, `amk def|show|callers NAME`); a file's outline (`amk file PATH`); grep; a line range; the whole file.",
  "Cite `path:line` for each claim about code. Before saying that something is absent or unused, run `amk coverage` and grep.",
];

const body = `
# Finding your way in the code

amk keeps a graph of this repository's symbols, imports and calls. Each query first notices changed files, so you
never need to index. Where amk's MCP tools are connected, \`codebase_def\` is \`amk def\`, and so on.

## Take the cheapest step that answers

| You want | Run |
| --- | --- |
| The stack, entry points and modules | \`amk map\` |
| Code whose name you do not know | \`amk find retry delay\` |
| Where a name is defined | \`amk def NAME\` |
| One function's or class's source | \`amk show NAME\` |
| What calls it, and what it calls | \`amk callers NAME\`, \`amk callees NAME\` |
| A file's symbols, with line ranges | \`amk file PATH\` |
| What imports a file or a package | \`amk importers PATH\` |
| The handler of a URL, or all HTTP routes | \`amk routes "POST /users/7"\`, \`amk routes\` |
| A string, a comment, configuration, or text inside a body | grep |

Read a line range only after that, and a whole file last. The order is a preference: when you already know the
file and the line, go there.

NAME is \`name\`, \`Class.method\` or \`path#name\`. An ambiguous name is answered for each definition. A long list ends
with its true total: narrow the question, or continue with \`--offset\`.

## Trust an answer as far as it goes

- Cite \`path:line\` for each claim about code.
- \`amk callers\` lists certain callers first. "Possible callers" only share a name or a supertype: read one before
  you rely on it.
- No known callers does not mean unused. Frameworks, reflection, templates and other projects are not seen.
- Before you say that something does not exist, run \`amk coverage\` to see what the index left out, and grep for it.
  \`amk coverage PATH\` says why one file is missing.

## Before you change a symbol

1. \`amk show NAME\`, to read it as it is now.
2. \`amk callers NAME\`, to see what depends on it, tests included.
3. After the edit, run those tests.
`;

export const guidance: Guidance = {
  contract,
  document: {
    name: "amk-codebase",
    description:
      "Find definitions, callers and the layout of this repository with amk's code graph. Use before grepping or " +
      "reading whole files, before changing a function, and before claiming that code is absent or unused.",
    body,
  },
};
