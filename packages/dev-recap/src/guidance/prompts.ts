import type { Prompt } from "@amk/core";

const quiz = `
Quiz me on this repository. $ARGUMENTS

1. Unless a topic is given above, take the first from \`amk recap due\`. If nothing is due, take the work that
   \`amk recap\` lists.
2. Read that code as it is now. Ask one question that needs a prediction or a diagnosis, and wait for my answer.
3. Show the answer in the code, with \`path:line\`. Then log it:
   \`amk recap quiz --topic TOPIC --result RESULT --anchor path#symbol\`, where the result is understood, partial or
   confused.
4. Stop after three questions, or as soon as I say so.
`;

export const prompts: readonly Prompt[] = [
  {
    name: "amk-quiz",
    description: "Be asked a few questions on code that is due, or that just changed",
    argument: { name: "topic", description: "What to be asked about" },
    body: quiz.trim(),
  },
];
