import type { CodeUse } from "@amk/core";
import { clip, counted, listed, renderPage, withoutCell, type Page } from "@amk/core/output";
import type { Familiarity } from "../choices.js";
import type { Facts, RecapFile, RecapSymbol } from "../facts/facts.js";
import { quoted } from "../wording.js";
import { limitLines, since, WIDEN } from "./shared.js";

interface Depth {
  /** The most to show of each. */
  symbols: number;
  uses: number;
  similar: number;
  advice: string;
}

const DEPTHS: Record<Familiarity, Depth> = {
  new: {
    symbols: 16,
    uses: 4,
    similar: 2,
    advice:
      "The reader is new here: say what each part is for, explain its terms, and point to the similar code.",
  },
  some: {
    symbols: 10,
    uses: 2,
    similar: 1,
    advice: "Say what changed and why, and explain only what is unusual here.",
  },
  veteran: {
    symbols: 6,
    uses: 1,
    similar: 0,
    advice: "The reader knows this code: give only the decisions, the surprises and the risks.",
  },
};

const MAX_BYTES = 12_000;
const MAX_PASSAGES = 4;
const MAX_COMMITS = 8;
/** The kinds that run, and so have tests worth naming. */
const CALLABLE = new Set(["function", "method", "class", "macro"]);

export function renderFacts(
  facts: Facts,
  level: Familiarity | null,
  request: { offset: number; path?: string },
): string {
  if (facts.total === 0) {
    const where = request.path === undefined ? "" : ` in ${request.path}`;
    return [`Nothing has changed${where}${since(facts.base)}. ${WIDEN}`, ...limitLines(facts.limits)].join(
      "\n",
    );
  }
  const usual = DEPTHS[level ?? "some"];
  const depth = facts.total === 1 ? { ...usual, symbols: 100 } : usual;
  const options = { offset: request.offset, narrow: "narrow with --path", maxBytes: MAX_BYTES };
  const subjects = facts.commits.items.map(({ subject }) => quoted(subject, 80));

  return [
    headline(facts),
    ...(subjects.length > 0 ? [`Commits: ${listed(subjects, MAX_COMMITS, facts.commits.total)}`] : []),
    "",
    ...renderPage(facts, (file) => fileLines(file, depth).join("\n"), options),
    "",
    ...limitLines(facts.limits),
    `The files are in reading order. ${depth.advice} Next: amk recap gaps`,
  ].join("\n");
}

function headline({ total, base, lines, symbols }: Facts): string {
  const ways = Object.entries(symbols ?? {}).flatMap(([way, count]) => (count > 0 ? `${count} ${way}` : []));
  const files = `${counted(total, "file")} changed${since(base)}, +${lines.added} -${lines.removed}.`;
  return ways.length > 0 ? `${files} Symbols: ${ways.join(", ")}.` : files;
}

function fileLines(file: RecapFile, depth: Depth): string[] {
  const { path, status, was, unread, added, removed } = file;
  const size = unread === undefined ? `+${added} -${removed}` : `(not read: ${unread})`;
  const head = `${path}  ${was === undefined ? status : `renamed from ${was}`} ${size}`;

  // Every symbol of a renamed file has moved, which its heading has said.
  const symbols = file.symbols.filter(
    (symbol) => !symbol.isTest && !(symbol.change === "moved" && symbol.was?.path === was),
  );
  const shown = new Set(symbols.toSorted((a, b) => weightOf(b) - weightOf(a)).slice(0, depth.symbols));
  const rest = symbols.length - shown.size;
  return [
    head,
    ...symbols.filter((symbol) => shown.has(symbol)).flatMap((symbol) => symbolLines(symbol, depth)),
    ...(rest > 0 ? [`  … ${counted(rest, "more symbol")}: see --path or --json`] : []),
    ...(symbols.length === 0 ? passageLines(file) : []),
  ];
}

/** What other files use matters most, and then what runs. */
function weightOf({ kind, path, callers }: RecapSymbol): number {
  return 2 * Number(callers.items.some((use) => use.path !== path)) + Number(CALLABLE.has(kind));
}

function symbolLines(symbol: RecapSymbol, depth: Depth): string[] {
  const { path, line, change, kind, qualifiedName, name, signature, was, callers, tests } = symbol;
  const isGone = change === "removed";
  const parameters =
    CALLABLE.has(kind) && !isGone
      ? (/^(<.*?>)?\(.*/.exec(signature.slice(signature.indexOf(name) + name.length))?.[0] ?? "")
      : "";
  const details = [
    was && `was: ${formerly(symbol, was)}`,
    callers.total > 0 &&
      `${isGone ? "its name is still used by" : "used by"}: ${uses(callers, depth.uses, true)}`,
    tests && tests.total > 0 && CALLABLE.has(kind) && `tests: ${uses(tests, depth.uses, false)}`,
    tests?.total === 0 && CALLABLE.has(kind) && !isGone && "tests: none seen",
    ...symbol.similar
      .slice(0, depth.similar)
      .map((like) => `like: ${like.path}:${like.line} ${like.qualifiedName} (${like.reason})`),
  ];
  // A new parameter usually comes last, so a signature that changed is shown whole.
  const shown = was && change === "modified" ? parameters : clip(parameters, 100);
  return [
    `  ${path}:${line}  ${change} ${kind} ${qualifiedName}${shown}`,
    ...details.flatMap((detail) => (detail ? `    ${detail}` : [])),
  ];
}

function formerly(now: RecapSymbol, was: NonNullable<RecapSymbol["was"]>): string {
  const place = was.path === withoutCell(now.path) ? "" : ` in ${was.path}`;
  return (now.change === "modified" ? was.signature : was.qualifiedName) + place;
}

function uses({ items, total }: Page<CodeUse>, shown: number, withName: boolean): string {
  const describe = ({ path, line, from, distance, certain }: CodeUse) => {
    const remarks = [distance > 1 && `${distance} steps away`, !certain && "possibly"].filter(Boolean);
    return `${path}:${line}${withName && from ? ` ${from}` : ""}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""}`;
  };
  return listed(items.map(describe), shown, total);
}

function passageLines({ path, passages }: RecapFile): string[] {
  const rows = passages.slice(0, MAX_PASSAGES).map(({ line, endLine, within }) => {
    const place = `${path}:${line}${endLine > line ? `-${endLine}` : ""}`;
    return within === undefined ? `  ${place}` : `  ${place}  in ${quoted(within)}`;
  });
  const rest = passages.length - rows.length;
  return rest > 0 ? [...rows, `  … ${counted(rest, "more passage")}`] : rows;
}
