import type { Guidance } from "@amk/core";

const body = `
# A page of the code and the memory

\`amk view\` writes one HTML file and opens it in the user's browser. It is for a person: do not read the file, which is
compressed. Ask amk's other commands for the same facts.

| The user wants | Run |
| --- | --- |
| To see the codebase, or what amk remembers | \`amk view\` |
| To see what a branch touches and reaches | \`amk view --base main\` |
| The same for uncommitted work | \`amk view --base HEAD\` |
| A page for a pull request or a colleague | \`amk view --shared --base main --out review.html --no-open\` |

Tell the user the path that it prints. Without \`--shared\` the page holds their conversations and personal notes:
never commit, upload or attach such a page.
`;

export const guidance: Guidance = {
  // A person asks for the page, so no conversation need pay for a rule about it.
  contract: [],
  document: {
    name: "amk-view",
    description: "Make a web page of the code, a change or the memory.",
    body,
  },
};
