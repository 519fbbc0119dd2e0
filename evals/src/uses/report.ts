import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { CODEGRAPH_VERSION } from "../tools/codegraph.js";
import type { AmkAnswered } from "./answers.js";
import { hiddenBy, mistakesIn, score, type Answered, type Score } from "./score.js";
import type { Subject } from "./subjects.js";
import type { Kind } from "./truth.js";

export interface Result {
  subject: Subject;
  amk: AmkAnswered[];
  grep: Answered[];
  codegraph: Answered[] | undefined;
  tokens: { fields: number; amk: number; grep: number } | undefined;
}

const TARGET = { precision: 0.98, recall: 0.9, listed: 0.995, tokens: 0.5 };

/** Functions are sampled for false zeros. The `calls` eval scores their precision and recall. */
const SCORED: Kind[] = ["type", "constant", "field"];

const ofKinds = (answers: readonly Answered[], kinds: readonly Kind[]) =>
  answers.filter(({ truth }) => kinds.includes(truth.kind));

const isAccurate = ({ precision, recall, listed }: Score) =>
  precision >= TARGET.precision && recall >= TARGET.recall && listed >= TARGET.listed;

const isCheap = ({ tokens }: Result) => !tokens || tokens.amk <= TARGET.tokens * tokens.grep;

const hiddenLines = ({ truth, answer, callers }: AmkAnswered) => ({
  "false-zero": hiddenBy(answer, truth.uses),
  "false-zero-in-callers": hiddenBy(callers, truth.calls),
});

function falseZeros({ amk }: Result): number[] {
  const hidden = amk.map(hiddenLines);
  return (["false-zero", "false-zero-in-callers"] as const).map(
    (command) => hidden.filter((lines) => lines[command].length > 0).length,
  );
}

const isHonest = (result: Result) => falseZeros(result).every((count) => count === 0);

export function meetsTargets(result: Result): boolean {
  return isAccurate(score(ofKinds(result.amk, SCORED))) && isHonest(result) && isCheap(result);
}

export function mistakeLines({ subject, amk }: Result): string[] {
  return amk.flatMap((answered) =>
    Object.entries({ ...mistakesIn(answered), ...hiddenLines(answered) }).flatMap(([mistake, lines]) =>
      lines.map(
        (line) => `${subject.name} ${mistake} ${answered.truth.kind} ${answered.truth.symbol} ${line}`,
      ),
    ),
  );
}

export function report(results: readonly Result[]): string {
  const accuracy = formatTable(
    [
      "Repository",
      "Kind",
      "Symbols",
      "Uses",
      "Word search",
      `codegraph ${CODEGRAPH_VERSION}`,
      "amk",
      "Listed",
      "Result",
    ],
    results.flatMap((result) => [
      ...SCORED.map((kind) => [...accuracyRow(result, kind, [kind]), ""]),
      [...accuracyRow(result, "all", SCORED), formatVerdict(isAccurate(score(ofKinds(result.amk, SCORED))))],
    ]),
  );
  const honesty = formatTable(
    ["Repository", "Version", "Symbols", "Complete", "False in uses", "False in callers", "Result"],
    results.map((result) => [
      result.subject.name,
      result.subject.version,
      ...[result.amk.length, result.amk.filter(({ answer }) => answer.isComplete).length].map(formatCount),
      ...falseZeros(result).map(formatCount),
      formatVerdict(isHonest(result)),
    ]),
  );
  const costs = results.flatMap(costRows);
  const cost = formatTable(["Repository", "Fields", "git grep -nw", "amk", "Ratio", "Result"], costs);

  return [
    `\nPrecision / recall of the certain tier, and the share of uses that amk lists in any tier.`,
    `The targets are ${TARGET.precision} / ${TARGET.recall}, and ${TARGET.listed}.\n\n${accuracy}`,
    `\nFalse zeros: answers that are given as complete and lack a real use. The target is 0.\n\n${honesty}`,
    costs.length > 0 ? `\nTokens of the whole answers. The target ratio is ${TARGET.tokens}.\n\n${cost}` : "",
  ].join("\n");
}

function accuracyRow({ subject, amk, grep, codegraph }: Result, label: string, kinds: Kind[]): string[] {
  const pair = (answers: readonly Answered[] | undefined) => {
    const figures = answers && score(ofKinds(answers, kinds));
    return figures ? `${figures.precision.toFixed(3)} / ${figures.recall.toFixed(3)}` : "-";
  };
  const own = ofKinds(amk, kinds);
  const { uses, listed } = score(own);
  const counts = [own.length, uses].map(formatCount);
  return [subject.name, label, ...counts, ...[grep, codegraph, amk].map(pair), listed.toFixed(3)];
}

function costRows(result: Result): string[][] {
  if (!result.tokens) return [];
  const { fields, grep, amk } = result.tokens;
  const ratio = (amk / Math.max(1, grep)).toFixed(2);
  return [
    [result.subject.name, ...[fields, grep, amk].map(formatCount), ratio, formatVerdict(isCheap(result))],
  ];
}
