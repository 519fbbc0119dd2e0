import type { Guidance } from "@amk/core";

const contract = [
  "Use `amk uses NAME_OR_TEXT` in place of grep, and before you call anything unused. `amk show NAME` gives a symbol's code, and `amk why NAME` its history.",
  "After editing, run `amk changed`: it gives the test command, and what you forgot.",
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
| Every use of a symbol, a field or a column | \`amk uses NAME\`, with \`--role write\` for assignments |
| What calls it, and what it calls | \`amk callers NAME\`, \`amk callees NAME\` |
| How one function leads to another | \`amk trace FROM TO\` |
| A file's symbols and their lines | \`amk file PATH\`, with \`--full\` for every signature |
| What imports a file or a package | \`amk importers PATH\` |
| The handler of a URL, or all HTTP routes | \`amk routes "POST /users/7"\`, \`amk routes\` |
| What a change would reach, and its tests | \`amk impact NAME\`, \`amk impact PATH\` |
| Why code is as it is, or where a name went | \`amk why NAME\`, \`amk why PATH:LINE\` |
| What this branch has touched | \`amk changed --base main\` |
| A diagram of the modules | \`amk graph --format mermaid\` |
| A string, a setting, a key or an error message | \`amk uses "TEXT"\` |
| A regular expression, or a part of a word | grep |

Read a line range only after that, and a whole file last. The order is a preference: when you already know the
file and the line, go there.

NAME is \`name\`, \`Class.method\` or \`path#name\`. An ambiguous name is answered for each definition. A long list ends
with its true total: narrow the question, or continue with \`--offset\`.

## Trust an answer as far as it goes

- Cite \`path:line\` for each claim about code. Before you hand over a long answer or a document, pipe it to
  \`amk cite\`, which names each citation that is wrong and the right place.
- A certain use was traced. A possible one only shares a name or a supertype, and a mention is the name in a string,
  a template or another language: read those before you rely on them.
- An answer that may be incomplete says "lower bound" or "at least", and why. Without that, every other place that
  has the name means something else. Names that are computed at run time, and other projects, are never seen, so
  \`amk orphans\` gives leads: never delete on its word alone.
- Before you say that something does not exist, run \`amk uses\` on it. \`amk coverage PATH\` says why a file is missing.

## Before you change a symbol

1. \`amk show NAME\`, to read it as it is now.
2. \`amk impact NAME\`, to see what depends on it. Distance 1 is what a new signature breaks.
3. After the edit, \`amk changed\`, and run the command that it starts with. It can miss tests that reach the code
   through a process or by reflection, so run the whole suite before you call the work done.
`;

export const guidance: Guidance = {
  contract,
  document: {
    name: "amk-codebase",
    description: "Query the code graph for callers, impact, routes or a map. Use before reading whole files.",
    body,
  },
};
