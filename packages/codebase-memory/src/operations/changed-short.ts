// The default answer of `changed`. An agent asks after every edit, so it has a budget.
import { clip, counted, estimateTokens, type Page } from "@amk/core/output";
import type { Changed } from "../features/changes/changed.js";
import {
  changeLine,
  commandLine,
  fileChangeRows,
  leftoverRow,
  summaryLine,
  testsTitle,
  uncheckedLines,
  weakLeftoverLines,
} from "./changed-rows.js";
import { companionLines } from "./companions.js";
import { dependentLine, reachedRouteLine, sizeOf } from "./impact.js";
import { omissionLines } from "./omissions.js";
import { indent, lowerBoundLine, mentionLine } from "./shared.js";

const BUDGET = 600;
/** Many packages' commands must leave room for the leftovers. */
const COMMANDS_BUDGET = 300;
const SYMBOLS_BUDGET = 300;
const ROW_LENGTH = 200;

class List {
  readonly #rows: string[];
  readonly #total: number;
  shown = 0;

  constructor(
    private readonly noun: string,
    { items, total }: Page<string>,
  ) {
    this.#rows = items;
    this.#total = total;
  }

  get lines(): string[] {
    return this.#rows.slice(0, this.shown);
  }

  get hasMore(): boolean {
    return this.shown < this.#rows.length;
  }

  get leftOut(): string[] {
    return this.shown < this.#total ? [counted(this.#total - this.shown, this.noun)] : [];
  }
}

function listOf<Item>(noun: string, { items, total }: Page<Item>, row: (item: Item) => string): List {
  return new List(noun, { items: items.map(row), total });
}

export function shortAnswer(found: Changed): string[] {
  const { impact: reach } = found;
  const indented = <Item>(noun: string, list: Page<Item>, row: (item: Item) => string) =>
    listOf(noun, list, (item) => indent(clip(row(item), ROW_LENGTH)));
  const commands = listOf("test command", found.commands, (each) => indent(commandLine(each, 0)));
  const leftovers = listOf("leftover", found.leftovers, leftoverRow(found));
  const symbols = indented("symbol", found, changeLine);
  const files = indented("file", fileChangeRows(found), (row) => row);
  const dependents = indented("dependent", reach, (each) => dependentLine(each));
  const routes = indented("route", reach.routes, reachedRouteLine);
  const mentions = indented("mention", found.mentions, mentionLine);
  const limits = listOf("limit", { items: found.limits, total: found.limits.length }, (each) => each);
  const others = [symbols, dependents, routes, mentions, files, limits];

  const titled = (title: string, total: number, { lines }: List) =>
    lines.length > 0 ? [`${title}: ${total}`, ...lines] : [];
  function answer(): string[] {
    const leftOut = [commands, leftovers, ...others].flatMap((list) => list.leftOut);
    return [
      testsTitle(found),
      ...commands.lines,
      ...uncheckedLines(found),
      ...leftovers.lines,
      ...weakLeftoverLines(found),
      ...omissionLines(found),
      ...companionLines(found.companions),
      summaryLine(found),
      ...symbols.lines,
      ...files.lines,
      `Impact: ${sizeOf(reach)}`,
      ...dependents.lines,
      ...titled("Routes", reach.routes.total, routes),
      ...titled("Mentions", found.mentions.total, mentions),
      ...(found.limits.length > 0 && limits.shown === 0
        ? ["This is a lower bound."]
        : lowerBoundLine(limits.lines)),
      ...(leftOut.length > 0 ? [`Left out: ${leftOut.join(", ")}. Add --limit 30 for more.`] : []),
    ];
  }

  const fitsBudget = () => estimateTokens(answer().join("\n")) <= BUDGET;
  /** Adds a row to each list in turn, for as long as one fits. */
  function fill(lists: readonly List[], fits = fitsBudget): void {
    for (let open = lists; open.length > 0;) {
      open = open.filter((list) => {
        if (!list.hasMore) return false;
        list.shown++;
        if (fits()) return true;
        list.shown--;
        return false;
      });
    }
  }
  fill([commands], () => estimateTokens(commands.lines.join("\n")) <= COMMANDS_BUDGET);
  fill([leftovers]);
  fill([commands]);
  // What changed comes before what depends on it, unless it would leave no room for that.
  fill([symbols], () => estimateTokens(symbols.lines.join("\n")) <= SYMBOLS_BUDGET && fitsBudget());
  fill(others);
  return answer();
}
