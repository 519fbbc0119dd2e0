import { parseArgs } from "node:util";
import { clip, oneLine } from "@amk/core/output";
import { formatTable, formatVerdict } from "../support/table.js";
import { deliveriesIn, type Delivery } from "./delivery.js";
import { rulesMadeOf } from "./detection.js";
import { loadProjects, loadPrompts, loadPublicTexts } from "./sets.js";

const HELP = `Usage: npm run eval -- rules [--data FOLDER] [--misses N]

Measures how well standing rules are found in prompts, and whether they reach the later tasks that they bear on.

  --data FOLDER  Also count the rules made from issues-dev.json and cosqa-dev.json
  --misses N     Print this many of each measure's mistakes (default: 5)`;

const TARGETS = { precision: 0.95, recall: 0.8, fromPublicTexts: 0.01, delivered: 0.9, startTokens: 150 };
const HALVES = [
  { half: "development", held: false },
  { half: "held back", held: true },
];

interface Measure {
  set: string;
  name: string;
  figure: string;
  target?: string;
  met?: boolean;
  mistakes?: string[];
}

export async function run(args: string[]): Promise<boolean> {
  const options = {
    data: { type: "string" },
    misses: { type: "string", default: "5" },
    help: { type: "boolean" },
  } as const;
  const { values } = parseArgs({ args, options });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const measures: Measure[] = [];
  for (const { half, held } of HALVES)
    measures.push(...(await detection(`Prompts, ${half}`, "rule-prompts", held)));
  measures.push(...(await detection("Prompts, written later", "rule-prompts-later", false)));
  for (const [set, texts] of values.data ? loadPublicTexts(values.data) : []) {
    const mistakes = (await rulesMadeOf(texts)).flatMap((rules) => rules.slice(0, 1));
    const met = mistakes.length / texts.length <= TARGETS.fromPublicTexts;
    const target = `≤ ${percent(TARGETS.fromPublicTexts)}`;
    measures.push({
      set,
      name: "Texts that made a rule",
      figure: share(mistakes.length, texts.length),
      target,
      met,
      mistakes,
    });
  }
  for (const { half, held } of HALVES) measures.push(...(await delivery(`Tasks, ${half}`, held)));

  const rows = measures.map(({ set, name, figure, target = "", met }) => [
    set,
    name,
    figure,
    target,
    met === undefined ? "" : formatVerdict(met),
  ]);
  console.log(formatTable(["Set", "Measure", "Figure", "Target", ""], rows));
  for (const { set, name, mistakes = [] } of measures) {
    const shown = mistakes.slice(0, Number(values.misses)).map((text) => `\n  ${clip(oneLine(text), 200)}`);
    if (shown.length > 0) console.log(`\n${set}. ${name}, mistakes: ${mistakes.length}${shown.join("")}`);
  }
  return measures.every(({ met }) => met !== false);
}

async function detection(set: string, file: string, held: boolean): Promise<Measure[]> {
  const prompts = loadPrompts(file).filter((prompt) => prompt.held === held);
  if (prompts.length === 0) return [];
  const made = await rulesMadeOf(prompts.map(({ text }) => text));
  const where = (rule: boolean, isFound: boolean) =>
    prompts
      .filter((prompt, at) => prompt.rule === rule && Boolean(made[at]?.length) === isFound)
      .map(({ text }) => text);
  const right = where(true, true).length;
  return [
    atLeast(TARGETS.precision, right, { set, name: "Precision", mistakes: where(false, true) }),
    atLeast(TARGETS.recall, right, { set, name: "Recall", mistakes: where(true, false) }),
  ];
}

async function delivery(set: string, held: boolean): Promise<Measure[]> {
  const all: Delivery[] = [];
  for (const project of loadProjects()) if (project.held === held) all.push(...(await deliveriesIn(project)));
  if (all.length === 0) return [];

  const where = (isExpected: boolean, ...ways: Delivery["given"][]) =>
    all
      .filter((each) => each.isExpected === isExpected && ways.includes(each.given))
      .map(({ rule, prompt }) => `${rule} ← ${prompt}`);
  const tokens = Math.max(...all.map(({ startTokens }) => startTokens));
  const [unrelated, pushed] = [where(false, "at the start", "later", "never").length, where(false, "later")];
  return [
    atLeast(TARGETS.delivered, where(true, "at the start", "later").length, {
      set,
      name: "Rules delivered",
      mistakes: where(true, "never"),
    }),
    {
      set,
      name: "Most tokens at the start",
      figure: `${tokens}`,
      target: `≤ ${TARGETS.startTokens}`,
      met: tokens <= TARGETS.startTokens,
    },
    {
      set,
      name: "Other rules given at the start, as general",
      figure: share(where(false, "at the start").length, unrelated),
    },
    { set, name: "Other rules given later", figure: share(pushed.length, unrelated), mistakes: pushed },
  ];
}

function atLeast(
  target: number,
  right: number,
  measure: { set: string; name: string; mistakes: string[] },
): Measure {
  const total = right + measure.mistakes.length;
  return {
    ...measure,
    figure: share(right, total),
    target: `≥ ${percent(target)}`,
    met: right / total >= target,
  };
}

const percent = (part: number) => `${Number((100 * part).toFixed(1))}%`;
const share = (count: number, total: number) => `${percent(count / total)} (${count} of ${total})`;
