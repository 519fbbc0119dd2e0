import { messageOf } from "@amk/core";
import { recordUsage } from "@amk/core/usage";

/** Runs a command, and logs the size of its answer and the time since the process began. */
export async function logged<Answer extends { output: string }>(
  root: string,
  name: string,
  answer: () => Promise<Answer>,
): Promise<Answer> {
  const record = (text: string, failed: boolean) =>
    recordUsage(root, { via: "cli", name, text, ms: process.uptime() * 1000, failed });
  try {
    const answered = await answer();
    record(answered.output, false);
    return answered;
  } catch (error) {
    record(messageOf(error), true);
    throw error;
  }
}
