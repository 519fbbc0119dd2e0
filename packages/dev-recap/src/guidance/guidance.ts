import type { Guidance } from "@amk/core";

const contract = ["After a large change, explain it from `amk recap`, with your assumptions."];

const body = `
# Recap: what changed, what is missing, what to learn

The developer must own this code after you have gone. amk gives the facts; the explanation is yours. A one-line fix
needs a one-line recap.

## Close a task

1. \`amk recap\` lists the changed files in reading order, with their symbols, callers, tests and similar code. It
   covers the branch's commits and all uncommitted work; \`--base REV\` starts elsewhere, and \`--path\` narrows it.
2. \`amk recap gaps\` lists leads. Look at each place, then mend it or tell the user of it. A lead can be wrong: the
   graph does not see a test that runs a command or a server. If there are none, say that the heuristics found
   nothing, never that nothing is missing.
3. Tell the user, in plain words and with \`path:line\`:
   - what now behaves differently, and why it was done this way;
   - where to start reading, and which existing code it follows or departs from;
   - what you ran to check it, and what you did not;
   - **assumptions and diversions**: what you guessed, and what you did that was not asked or left that was. Always
     give this line, even if it says none.
4. Store it, unless the change was trivial:

\`\`\`sh
amk recap record --summary "Refunds now close after 90 days, when card disputes end." \\
  --assumption "Days are counted in UTC." --verified "pytest tests/test_refunds.py: 12 passed"
\`\`\`

\`amk recap show --format pr\` then prints a pull request description. Invent no reason, and list only checks that ran.

## Depth

The last line of \`amk recap\` says how much to explain. It follows \`amk recap familiarity new\`, \`some\` or
\`veteran\`, which only the user decides. A repository's first recap has you ask for it. Do not ask again.

## Offer a walkthrough or a quiz

Offer once, in one line, after the recap. If the user declines or does not answer, drop it. Never make either a
condition of finishing, committing or merging.

- **A walkthrough** follows the reading order, one file at a time, and stops for questions.
- **A quiz** is two or three questions, one at a time, on code that you have just read. Ask for a prediction ("What
  does \`can_refund\` return on day 90?") or a diagnosis ("A refund on day 89 is refused: where do you look first?").
  Avoid questions that a name or a yes can answer. Then show the answer in the code.

Log each answer as \`understood\`, \`partial\` or \`confused\`:

\`\`\`sh
amk recap quiz --topic "refund window" --result partial --anchor src/refunds.py#can_refund
\`\`\`

\`amk recap due\` ranks the topics worth revisiting: a topic comes due with time, and when its code changes. Reuse its
words to continue it. \`amk recap forget TOPIC\` shows what it would delete; add \`--yes\` once the developer agrees.

Quiz results and familiarity are the developer's alone. Keep them out of commits, pull requests, notes and reports.
`;

export const guidance: Guidance = {
  contract,
  document: {
    name: "amk-recap",
    description: "Explain a finished change, find its loose ends, or quiz the user on it.",
    body,
  },
};
