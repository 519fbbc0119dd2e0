import type { Edge } from "../tools/tool.js";
import type { Answers } from "./answers.js";

export interface Score {
  precision: number;
  recall: number;
  /** How many edges the compiler found. */
  expected: number;
  /** How many of the tool's edges the compiler can neither confirm nor refute. */
  unjudged: number;
  wrong: Edge[];
  missed: Edge[];
}

const keyOf = ({ from, name, to }: Edge) => JSON.stringify([from, name, to]);

/** Precision and recall over distinct (calling file, called name, defining file) triples. */
export function score(answers: Answers, edges: readonly Edge[]): Score {
  const found = new Map(edges.map((edge) => [keyOf(edge), edge]));

  let right = 0;
  const wrong: Edge[] = [];
  for (const edge of found.values()) {
    const answer = answers.get(edge.from)?.get(edge.name);
    if (answer?.targets.some((files) => files.includes(edge.to))) right++;
    else if (answer && !answer.open) wrong.push(edge);
  }

  let expected = 0;
  const missed: Edge[] = [];
  for (const [from, names] of answers) {
    for (const [name, { targets }] of names) {
      expected += targets.length;
      for (const files of targets) {
        if (!files.some((to) => found.has(keyOf({ from, name, to }))))
          missed.push({ from, name, to: files[0] });
      }
    }
  }

  return {
    precision: right / Math.max(1, right + wrong.length),
    recall: (expected - missed.length) / Math.max(1, expected),
    expected,
    unjudged: found.size - right - wrong.length,
    wrong,
    missed,
  };
}
