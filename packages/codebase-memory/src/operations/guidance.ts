import type { Guidance } from "@amk/core";

const contract = [
  "To find code, prefer this order: `amk map`; a query (`amk find WORDS`, `amk def|show|callers NAME`); a file's outline (`amk file PATH`); grep; a line range; the whole file.",
  "Before changing a symbol or a file, run `amk impact TARGET`. Afterwards, `amk changed` names the tests to run.",
  "Cite `path:line` for each claim about code (`amk cite FILE` checks a document). Before saying that something is absent or unused, run `amk coverage` and grep.",
];

const body = `
# Finding your way in the code

amk keeps a graph of this repository's symbols, imports and calls. Each query first notices changed files, so you
never need to index. Where amk's MCP tools are connected, \`codebase_def\` is \`amk def\`, and so on.

## Take the cheapest step that answers

| You want | Run |
| --- | --- |
| The stack, entry points and modules | \`amk map\` |
| One folder's files, symbols and neighbours | \`amk map FOLDER\` |
| Code whose name you do not know | \`amk find retry delay\` |
| Names that fit a pattern | \`amk search '^parse.*Header'\` |
| Where a name is defined, its subtypes and overrides | \`amk def NAME\` |
| One function's or class's source | \`amk show NAME\` |
| What calls it, and what it calls | \`amk callers NAME\`, \`amk callees NAME\` |
| How one function leads to another | \`amk trace FROM TO\` |
| A file's symbols and their lines | \`amk file PATH\`, with \`--full\` for every signature |
| What imports a file or a package | \`amk importers PATH\` |
| The handler of a URL, or all HTTP routes | \`amk routes "POST /users/7"\`, \`amk routes\` |
| What a change would reach, and its tests | \`amk impact NAME\`, \`amk impact PATH\` |
| What this branch has touched | \`amk changed --base main\` |
| A diagram of the modules | \`amk graph --format mermaid\` |
| A string, a comment, configuration, or text inside a body | grep |

Read a line range only after that, and a whole file last. The order is a preference: when you already know the
file and the line, go there.

NAME is \`name\`, \`Class.method\` or \`path#name\`. An ambiguous name is answered for each definition. A long list ends
with its true total: narrow the question, or continue with \`--offset\`.

## Trust an answer as far as it goes

- Cite \`path:line\` for each claim about code. Before you hand over a long answer or a document, pipe it to
  \`amk cite\`, which names each citation that is wrong and the right place.
- \`amk callers\` lists certain callers first. "Possible callers" only share a name or a supertype: read one before
  you rely on it.
- No known callers does not mean unused. Frameworks, reflection, templates and other projects are not seen.
  For the same reason \`amk orphans\` gives leads: never delete on its word alone.
- Before you say that something does not exist, run \`amk coverage\` to see what the index left out, and grep for it.
  \`amk coverage PATH\` says why one file is missing.

## Before you change a symbol

1. \`amk show NAME\`, to read it as it is now.
2. \`amk impact NAME\`, to see what depends on it. Distance 1 is what a new signature breaks.
3. After the edit, \`amk changed\`, and run the tests that it lists. It misses tests that reach the code through a
   process, a request or a fixture, so run the whole suite before you call the work done.
`;

export const guidance: Guidance = {
  contract,
  document: {
    name: "amk-codebase",
    description:
      "Find definitions, callers, the impact of a change and the layout of this repository with amk's code graph. Use before grepping or " +
      "reading whole files, before changing a function, and before claiming that code is absent or unused.",
    body,
  },
};
