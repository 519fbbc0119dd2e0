import type { Lines, Truth } from "./truth.js";

export interface Answer {
  certain: Lines;
  /** The lines in any tier. */
  listed: Lines;
  /** The answer does not say that it is a lower bound. */
  isComplete: boolean;
}

export interface Answered {
  truth: Truth;
  answer: Answer;
}

export interface Score {
  uses: number;
  precision: number;
  recall: number;
  /** The share of the uses that are in some tier. */
  listed: number;
}

export const without = (lines: Lines, others: Lines) => [...lines].filter((line) => !others.has(line));

export function mistakesIn({ truth, answer }: Answered) {
  return {
    wrong: [...answer.certain].filter((line) => truth.namesakes.has(line)),
    uncertain: without(truth.uses, answer.certain).filter((line) => answer.listed.has(line)),
    unlisted: without(truth.uses, answer.listed),
  };
}

/** Scores distinct (symbol, line) pairs. */
export function score(answers: readonly Answered[]): Score {
  const mistakes = answers.map(mistakesIn);
  const count = (kind: keyof (typeof mistakes)[number]) => mistakes.flatMap((each) => each[kind]).length;
  const uses = answers.reduce((sum, { truth }) => sum + truth.uses.size, 0);
  const listed = uses - count("unlisted");
  const right = listed - count("uncertain");
  return {
    uses,
    precision: right / Math.max(1, right + count("wrong")),
    recall: right / Math.max(1, uses),
    listed: listed / Math.max(1, uses),
  };
}

/** The real lines that an answer lacks although it is given as complete. */
export function hiddenBy(answer: Answer, real: Lines): string[] {
  return answer.isComplete ? without(real, answer.listed) : [];
}
