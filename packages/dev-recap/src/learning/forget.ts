import { AmkError } from "@amk/core";
import type { Context } from "../context.js";
import { keyOf, readHistories } from "./topics.js";

/** Deletes a topic's results, and says how many there were. */
export async function forgetTopic(
  context: Context,
  topic: string,
  { dryRun = false } = {},
): Promise<{ total: number }> {
  const learning = await context.learning();
  const history = readHistories(learning).get(keyOf(topic));
  if (!history) {
    throw new AmkError("topic_not_found", `No quiz was logged on ${JSON.stringify(topic)}.`, {
      hint: '"amk recap due --all" lists the topics.',
    });
  }
  if (!dryRun) for (const id of history.ids) learning.remove("quizzes", id);
  return { total: history.ids.length };
}
