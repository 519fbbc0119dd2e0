import { describeAnchor, verifyAnchors, type AnchorState } from "@amk/core/anchors";
import { page, type Page, type PageRequest } from "@amk/core/output";
import type { QuizResult } from "../choices.js";
import type { Context } from "../context.js";
import { sourcesOf } from "./quiz.js";
import { readHistories, schedule } from "./topics.js";

export interface DueOptions extends PageRequest {
  /** Also the topics that are not yet due. */
  all?: boolean;
}

export interface Topic {
  topic: string;
  /** Why it is due; `null` if it is not. */
  due: "code-changed" | "scheduled" | null;
  /** When the schedule brings it back. */
  dueAt: string;
  /** FSRS's estimate, from 0 to 1, that it is still remembered. */
  recall: number;
  lastResult: QuizResult;
  lastAt: string;
  quizzes: number;
  anchors: string[];
  /** What has become of each anchor that is not as it was. */
  changes: string[];
}

const REASONS = ["code-changed", "scheduled", null];

/** Those whose code changed come first, and then those most likely forgotten. */
export async function dueTopics(
  context: Context,
  { all = false, ...paging }: DueOptions,
): Promise<Page<Topic>> {
  const histories = [...readHistories(await context.learning()).values()];
  const stamped = histories.map(({ latest }) =>
    Object.entries(latest.stamps).map(([anchor, stamp]) => ({ anchor, stamp })),
  );
  const states = await verifyAnchors(sourcesOf(context), stamped.flat());
  const now = context.now();

  const topics = histories.map(({ quizzes, latest }): Topic => {
    const anchors = Object.keys(latest.stamps);
    const code = states.splice(0, anchors.length);
    const { dueAt, recall } = schedule(quizzes, now);
    const byTime = Date.parse(dueAt) <= now ? "scheduled" : null;
    return {
      topic: latest.topic,
      due: code.some(hasChanged) ? "code-changed" : byTime,
      dueAt,
      recall,
      lastResult: latest.result,
      lastAt: latest.at,
      quizzes: quizzes.length,
      anchors,
      changes: code.filter(({ state }) => state !== "current").map(describeAnchor),
    };
  });

  const ranked = topics
    .filter(({ due }) => all || due !== null)
    .sort(
      (a, b) =>
        REASONS.indexOf(a.due) - REASONS.indexOf(b.due) ||
        a.recall - b.recall ||
        Date.parse(a.dueAt) - Date.parse(b.dueAt),
    );
  return page(ranked, paging);
}

/** Code that only moved still does what was learnt. */
function hasChanged({ state }: AnchorState): boolean {
  return state === "changed" || state === "gone";
}
