import { counted, listed, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import type { Callees } from "../features/callees.js";
import type { Callers, PossibleCall } from "../features/callers.js";
import type { CodeSymbol } from "../model/symbols.js";
import type { Use } from "../model/uses.js";
import {
  heading,
  indent,
  lowerBoundLine,
  mentionLine,
  NARROW_SYMBOL,
  notes,
  placeLine,
  sideSection,
  symbolField,
  symbolLine,
  unknownSymbol,
} from "./shared.js";

export const callers = defineOperation({
  name: "callers",
  description: "What calls a symbol. Certain callers come first, then possible ones apart.",
  effect: "read",
  input: { symbol: symbolField, ...field.paging(30) },
  positionals: ["symbol"],
  run: (memory: CodebaseMemory, { symbol, ...paging }, { cwd }) => memory.callers(symbol, { ...paging, cwd }),
  render(found, { symbol, offset, limit }) {
    if (found.definitions.total === 0) return unknownSymbol(symbol, found.suggestions, found.limits);
    // When there are certain callers, the possible callers and other uses get fewer rows.
    const room = found.items.length > 0 ? Math.ceil(limit / 4) : limit;
    const homes = new Set(
      found.definitions.items.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`),
    );
    const useLine = (use: Use) =>
      homes.size > 1 ? `${placeLine(use)}  (of ${use.to.path}:${use.to.line})` : placeLine(use);
    return [
      ...certainSection(found, offset),
      ...sideSection("Possible callers, not confirmed", found.possible, possibleLine, offset, room),
      ...sideSection("Other uses", found.references, useLine, offset, room),
      ...sideSection("Mentions", found.mentions, mentionLine, offset, Math.ceil(room / 3)),
      ...lowerBoundLine(found.limits),
    ].join("\n");
  },
});

const MAX_HEADINGS = 10;

function certainSection(found: Callers, offset: number): string[] {
  const { definitions } = found;
  const rows = renderPage(found, placeLine, {
    offset,
    narrow: definitions.total > 1 ? NARROW_SYMBOL : undefined,
  });
  const footer = rows.filter((row) => row.startsWith("… "));
  const shown = found.items.slice(0, rows.length - footer.length);

  const callersOf = (definition: CodeSymbol) => shown.filter(({ to }) => isAt(to, definition));
  const headed = definitions.items.filter(
    (definition, position) => position < MAX_HEADINGS || callersOf(definition).length > 0,
  );
  const isOverloaded = ({ path, qualifiedName }: CodeSymbol) =>
    headed.filter((each) => each.path === path && each.qualifiedName === qualifiedName).length > 1;
  const groups = headed.flatMap((definition) => [
    `${isOverloaded(definition) ? symbolLine(definition) : heading(definition)}: ${tally(definition)}`,
    ...callerLines(callersOf(definition)).map(indent),
  ]);
  const unlisted = definitions.total - headed.length;
  return [
    ...groups,
    ...(unlisted > 0 ? [`… ${counted(unlisted, "more definition")}: ${NARROW_SYMBOL}`] : []),
    ...footer,
  ];
}

/** "0 callers" would suggest that nothing needs a field or a type that is only read. */
function tally({ kind, callers, uses }: Callers["definitions"]["items"][number]): string {
  const isOnlyUsed = callers === 0 && uses > 0 && kind !== "function" && kind !== "method";
  return isOnlyUsed ? `${counted(uses, "use")}, no calls` : counted(callers, "caller");
}

/** The calls in one file share a row, and those from one function its name: `path:3,9  open, :14 close`. */
function callerLines(calls: readonly Use[]): string[] {
  const callers: { first: Use; lines: number[] }[] = [];
  for (const call of calls) {
    const last = callers.at(-1);
    if (last?.first.path === call.path && last.first.from === call.from) last.lines.push(call.line);
    else callers.push({ first: call, lines: [call.line] });
  }

  const rows: string[] = [];
  for (const [position, { first, lines }] of callers.entries()) {
    const [place, name] = [`:${lines.join(",")}`, first.from ?? "(top level)"];
    const isSameFile = callers[position - 1]?.first.path === first.path;
    rows.push(isSameFile ? `${rows.pop()}, ${place} ${name}` : `${first.path}${place}  ${name}`);
  }
  return rows;
}

function isAt(target: Use["to"], definition: CodeSymbol): boolean {
  return (
    target.path === definition.path &&
    target.line === definition.line &&
    target.qualifiedName === definition.qualifiedName
  );
}

function possibleLine(call: PossibleCall): string {
  const why = {
    name: "same name",
    supertype: `through ${call.through}`,
    override: `through ${call.through}`,
    import: "an import that may give it another name",
    platform: "on another platform",
    construction: `constructs ${call.through}`,
  };
  return `${placeLine(call)}  (${why[call.reason]})`;
}

export const callees = defineOperation({
  name: "callees",
  description: "What a symbol or a file calls within the project.",
  effect: "read",
  input: { symbol: field.text("A name, Class.method, path#name or a file's path"), ...field.paging(40) },
  positionals: ["symbol"],
  run: (memory: CodebaseMemory, { symbol, ...paging }, { cwd }) => memory.callees(symbol, { ...paging, cwd }),
  render(found, { symbol, offset }) {
    const subjects = [...found.files, ...found.definitions.items.map(heading)];
    const count = found.files.length + found.definitions.total;
    if (count === 0) return unknownSymbol(symbol, found.suggestions);

    const title = count === 1 ? subjects[0] : `${counted(count, "definition")} of ${symbol}`;
    const row = (call: Callees["items"][number]) => calleeLine(call, count > 1);
    const rows = renderPage(found, row, { offset, narrow: count > 1 ? NARROW_SYMBOL : undefined });
    const { items: names, total } = found.unresolved;
    return [
      `${title}: ${counted(found.total, "callee")} in the project`,
      ...rows.map(indent),
      ...(total > 0 ? [`Not traced: ${listed(names, names.length, total)}`] : []),
      ...notes(found.limits),
    ].join("\n");
  },
});

function calleeLine(
  { to, path, cell, line, from, calls }: Callees["items"][number],
  sayWhose: boolean,
): string {
  const inFile = cell === undefined ? `line ${line}` : `cell ${cell}:${line}`;
  const where = sayWhose ? `from ${from ?? "the top level"} at ${path}:${line}` : inFile;
  return `${to.path}:${to.line}  ${to.qualifiedName}  (${where}${calls > 1 ? `, ${calls} calls` : ""})`;
}
