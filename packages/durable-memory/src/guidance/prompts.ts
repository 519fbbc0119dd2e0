import type { Prompt } from "@amk/core";

const start = `
Start this task: $ARGUMENTS

If no task is given above, ask for one.

1. Run \`amk brief "TASK"\`, or call the \`brief\` tool, with the task in the user's own words. If it says that
   research mode is on, first record what you would do with \`amk notes plan "PLAN"\`, and ask again.
2. Read in full each note that bears on the work: \`amk notes show ID\`. Check one marked STALE against its code
   before you rely on it. Keep each \`id@version\` that you use.
3. If the brief missed the point, try \`amk notes search WORDS\` and \`amk find WORDS\` with other words.
4. Say in a line or two what you found, or that you found nothing. Then go on with the task in the same reply.
`;

const save = `
Write this task up as a story, for someone who meets this code in a year. $ARGUMENTS

1. Read the real diff and this conversation. Invent nothing: where a reason or a source was not given, say so.
2. Draft the body in Markdown, leaving out any heading that would be empty: \`## Summary\`, \`## Context\`,
   \`## Decisions\` (each with its reason and the alternatives that lost), \`## Lessons\` (what was tried, why it
   failed, what worked), \`## Testing\`, \`## Still open\`. Mark what you assumed.
3. For each note that shaped the work, take its \`id@version\`, a few of its exact words, and whether it
   \`helped\`, was \`departed\` from, or \`misled\`. Leave personal notes out of a story for the team.
4. Choose the few symbols whose change would make the story doubtful.
5. Show the user the draft and ask once whether to save it. Then run this, or call the \`notes_add\` tool:
   \`amk notes add --kind story --title TITLE --body BODY --anchor path#symbol --reused "ID@VERSION helped QUOTE"\`.
   Add \`--repo NAME\` for each other repository, \`--supersedes ID\` for a note that this overturns, and
   \`--scope personal\` if it is not for the team.
6. Run \`amk notes check\`, and mend what it names.
`;

const saveQuick = `
Save one decision from this conversation, with its reason. $ARGUMENTS

If nothing was decided, say so and save nothing. Otherwise run this, or call the \`notes_add\` tool:

\`amk notes add --kind decision --title "THE DECISION" --body "THE REASON" --anchor path#symbol\`

Add \`--rejected "OPTION: why it lost"\` and \`--evidence SOURCE\` if the conversation gave them, and never make one
up. Ask no questions. Reply with the title and the file that was written.
`;

const focus = { name: "focus", description: "What to put first" };

/** The loop: start with what is known, and end by adding to it. */
export const prompts: readonly Prompt[] = [
  {
    name: "amk-start",
    description: "Start a task with a brief of the code, notes and conversations that bear on it",
    argument: { name: "task", description: "What is to be done" },
    body: start.trim(),
  },
  {
    name: "amk-save",
    description: "Write the finished task up as a story",
    argument: focus,
    body: save.trim(),
  },
  {
    name: "amk-save-quick",
    description: "Save one decision and its reason",
    argument: focus,
    body: saveQuick.trim(),
  },
];
