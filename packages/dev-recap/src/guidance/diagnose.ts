import { isAmkError, type Check } from "@amk/core";
import { openDevRecap } from "../engine.js";
import { readHistories } from "../learning/topics.js";
import { Learning } from "../store/learning.js";

/** Whether the records can be read. People paste a doctor's report, so it says nothing of what they hold. */
export async function diagnose(root: string): Promise<Check[]> {
  const name = "store";
  const warnings: string[] = [];
  const onWarning = (message: string) => void warnings.push(message);
  try {
    const engine = await openDevRecap({ root, onWarning });
    await engine.list();
    await engine.familiarity();
    readHistories(new Learning(root, onWarning));
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return [{ name, status: "FAIL", detail: error.message, fix: error.hint }];
  }
  const [detail] = warnings;
  return detail === undefined
    ? [{ name, status: "PASS", detail: "private, and all readable" }]
    : [{ name, status: "WARN", detail, fix: "Delete that file, or restore it from a backup." }];
}
