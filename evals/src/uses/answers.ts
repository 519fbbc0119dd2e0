import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { execute } from "../support/execute.js";
import { git } from "../corpora/fetch.js";
import { amkCommand } from "../tools/amk.js";
import { codegraphOn } from "../tools/codegraph.js";
import type { Answer, Answered } from "./score.js";
import { checkOut, type Subject } from "./subjects.js";
import { lineOf, type Truth } from "./truth.js";

/** A limit that cuts nothing. */
const EVERYTHING = 100_000;

type Places = { items: readonly { path: string; line: number }[] };

function answerOf(certain: Places, others: Places[], lowerBound: boolean): Answer {
  return {
    certain: new Set(certain.items.map(lineOf)),
    listed: new Set([certain, ...others].flatMap(({ items }) => items.map(lineOf))),
    isComplete: !lowerBound,
  };
}

export function checkOutForAmk(subject: Subject, folder: string): string {
  const root = checkOut(subject, join(folder, "amk"));
  if (subject.corpus?.agentIgnore) writeFileSync(join(root, ".agentignore"), subject.corpus.agentIgnore);
  return root;
}

export interface AmkAnswered extends Answered {
  callers: Answer;
}

export async function askAmk(root: string, truths: readonly Truth[]): Promise<AmkAnswered[]> {
  const engine = await openCodebaseMemory({ root });
  try {
    const answers: AmkAnswered[] = [];
    for (const truth of truths) {
      const calls = await engine.callers(truth.symbol, { limit: EVERYTHING });
      const uses = await engine.uses(truth.symbol, { limit: EVERYTHING });
      answers.push({
        truth,
        answer: answerOf(uses, [uses.possible, uses.mentions], uses.lowerBound),
        callers: answerOf(calls, [calls.possible, calls.references, calls.mentions], calls.lowerBound),
      });
    }
    return answers;
  } finally {
    await engine.close();
  }
}

/** The whole answer as an agent reads it. */
export function amkText(root: string, folder: string, { symbol }: Truth): string {
  return execute(amkCommand(root, folder, "uses", symbol, "--limit", String(EVERYTHING)));
}

export function grepText(root: string, { word }: Truth): string {
  return git(root, "grep", "-nwF", "-e", word);
}

/** A word search has one tier, so each of its lines counts as certain. */
export function askGrep(root: string, truth: Truth): Answered {
  const items = [...git(root, "grep", "-nwFIoz", "-e", truth.word).matchAll(/^(.*)\0(\d+)\0/gm)].map(
    ([, path = "", line]) => ({ path, line: Number(line) }),
  );
  return { truth, answer: answerOf({ items }, [], false) };
}

export async function askCodegraph(subject: Subject, folder: string, truths: readonly Truth[]) {
  const codegraph = await codegraphOn(checkOut(subject, join(folder, "codegraph")), folder);
  execute(codegraph.index);
  return truths.map((truth): Answered => {
    const items = codegraph.usesOf(truth.word, truth.path, truth.line);
    return { truth, answer: answerOf({ items }, [], false) };
  });
}
