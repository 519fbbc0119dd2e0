import { isAmkError } from "@amk/core";
import {
  Checkout,
  locateAll,
  requireStamps,
  stampAnchors,
  verifyAnchors,
  type Sources,
} from "@amk/core/anchors";
import { oneLine } from "@amk/core/output";
import { RESULTS, type QuizResult } from "../choices.js";
import type { Context } from "../context.js";
import { cleanText, requireChoice } from "../input.js";
import { newId } from "../store/learning.js";
import { keyOf, readHistories, schedule, type Quiz } from "./topics.js";

export interface NewQuiz {
  topic: string;
  result: QuizResult;
  /** The code that it is about: files, globs or `path#symbol`. Defaults to the topic's last, or the code it names. */
  anchors?: readonly string[];
  /** Where relative anchors start. */
  cwd?: string;
}

export interface LoggedQuiz {
  topic: string;
  result: QuizResult;
  anchors: string[];
  dueAt: string;
}

export function sourcesOf(context: Context): Sources {
  return { checkout: new Checkout(context.root), codeGraph: () => context.codeGraph() };
}

export async function logQuiz(context: Context, input: NewQuiz): Promise<LoggedQuiz> {
  const topic = oneLine(cleanText(context, "topic", input.topic, 200));
  const result = requireChoice("result", input.result, RESULTS);
  const learning = await context.learning();
  const { quizzes = [], latest } = readHistories(learning).get(keyOf(topic)) ?? {};

  const sources = sourcesOf(context);
  const stamps = input.anchors?.length
    ? await requireStamps(sources, await locateAll(sources, input.anchors, input.cwd), context.warn)
    : await impliedStamps(sources, topic, latest);

  const now = context.now();
  const quiz: Quiz = { topic, result, at: new Date(now).toISOString(), attempt: quizzes.length + 1, stamps };
  const history = [...quizzes, quiz].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const { dueAt } = schedule(history, now);
  learning.write("quizzes", newId(now), quiz);
  return { topic, result, anchors: Object.keys(stamps), dueAt };
}

/** The topic's earlier code, wherever it has moved and without what is gone. */
async function impliedStamps(sources: Sources, topic: string, earlier: Quiz | undefined) {
  const stamped = Object.entries(earlier?.stamps ?? {}).map(([anchor, stamp]) => ({ anchor, stamp }));
  const anchors =
    stamped.length > 0
      ? (await verifyAnchors(sources, stamped)).map(({ anchor, movedTo }) => movedTo?.[0] ?? anchor)
      : await namedBy(sources, topic);
  const stampings = [...(await stampAnchors(sources, anchors))];
  return Object.fromEntries(stampings.flatMap(([anchor, { stamp }]) => (stamp ? [[anchor, stamp]] : [])));
}

async function namedBy(sources: Sources, topic: string): Promise<string[]> {
  try {
    return topic.includes(" ") ? [] : await locateAll(sources, [topic]);
  } catch (error) {
    // Then the topic is only a word.
    if (isAmkError(error) && error.code === "invalid_anchor") return [];
    throw error;
  }
}
