import { findFiles } from "../../model/files.js";
import { lastPartOf } from "../../model/lookup.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { find } from "../find.js";

export interface Relevant {
  symbol: SymbolRow;
  /** About 1 for the best match of the task's words; more for a symbol that the task names. */
  score: number;
}

const CANDIDATES = 150;
const MAX_NAMES = 20;
/** A name with more definitions than this is too ambiguous to use. */
const MAX_NAMESAKES = 12;
/** A task opens with what it is about, and the details that follow count for less. */
const DETAIL_WEIGHT = 0.5;
const NAMED_WEIGHT = 1.2;

/** The symbols that a task names or describes, best first. */
export function relevantSymbols(model: Model, task: string): Relevant[] {
  const found = new Map<number, Relevant>();
  const credit = (symbol: SymbolRow, score: number) =>
    found.set(symbol.id, { symbol, score: (found.get(symbol.id)?.score ?? 0) + score });

  const [opening = "", ...rest] = task.trim().split(/\n\s*\n|(?<=[a-z)]{2}[.?!])\s+(?=[A-Z])/);
  const readings = [
    { words: opening, weight: 1 },
    { words: rest.join(" "), weight: DETAIL_WEIGHT },
  ];
  for (const { words, weight } of readings) {
    const { items } = find(model, words, { limit: CANDIDATES });
    for (const { name, path, line, score } of items) {
      const symbol = model.symbols
        .where({ name, file: model.files.at(path)?.id })
        .find((each) => each.line === line);
      if (symbol) credit(symbol, (weight * score) / (items[0]?.score || 1));
    }
    for (const name of namesIn(words)) {
      const definitions = definitionsOf(model, name);
      for (const symbol of definitions)
        credit(symbol, (weight * NAMED_WEIGHT) / Math.sqrt(definitions.length));
    }
  }

  for (const path of pathsIn(task)) {
    const [file, ...others] = findFiles(model, path);
    if (!file || others.length > 0) continue;
    const inFile = model.symbols.where({ file: file.id, isLocal: false });
    const worth = (symbol: SymbolRow) => found.get(symbol.id)?.score ?? (symbol.endLine - symbol.line) / 1e6;
    const [best] = inFile.sort((a, b) => worth(b) - worth(a));
    if (best) credit(best, NAMED_WEIGHT);
  }
  return [...found.values()].sort((a, b) => b.score - a.score);
}

/** Words that are written as code is: in backticks, before `()`, or with a dot, an underscore or an inner capital. */
function namesIn(text: string): string[] {
  const names = [...text.matchAll(/(`?)([\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*)(\(?)/gu)]
    .filter(([, tick, name = "", call]) => tick || call || /[._]|.\p{Lu}\p{Ll}|\p{Ll}\p{Lu}/u.test(name))
    .map(([, , name = ""]) => name);
  return [...new Set(names)].slice(0, MAX_NAMES);
}

function pathsIn(text: string): string[] {
  const paths = text.replaceAll("\\", "/").match(/(?<![\w./@-])[\w./@-]{1,200}\.[a-z]{1,4}\b/g) ?? [];
  return [...new Set(paths.map((path) => path.replace(/^\.\//, "")))].slice(0, MAX_NAMES);
}

/** `utils.text.wrap` means the `wrap` whose class or path has most of the words before it. */
function definitionsOf(model: Model, written: string): SymbolRow[] {
  const owners = written.split(".").slice(0, -1);
  const all = model.symbols
    .where({ name: lastPartOf(written), isLocal: false })
    .filter(({ isTest }) => !isTest);
  const fit = ({ path, qualifiedName }: SymbolRow) =>
    owners.filter((owner) => `${path}.${qualifiedName}`.split(/[./]/).includes(owner)).length;
  const best = all.reduce((most, symbol) => Math.max(most, fit(symbol)), 0);
  const fitting = all.filter((symbol) => fit(symbol) === best);
  return fitting.length > MAX_NAMESAKES ? [] : fitting;
}
