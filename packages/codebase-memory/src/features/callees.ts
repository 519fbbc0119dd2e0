import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { EDGE_KIND, fileIdOf, fileOf, idRange } from "../store/schema.js";
import { findFiles } from "../model/files.js";
import { CALLS_ARE_OFF, callsAreOn, untracedLanguages } from "../model/gaps.js";
import { lookUpSymbol } from "../model/lookup.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { PLACE_JOINS, viaOf, type Place, type Use } from "../model/uses.js";

/** `items` has each callee once for each definition, at the line of its first call. */
export interface Callees extends Page<Use & { calls: number }> {
  definitions: Page<CodeSymbol>;
  /** The files that were asked about, when the argument is a path. */
  files: string[];
  /** The names of calls that could not be traced. Calls into dependencies are in neither list. */
  unresolved: Page<string>;
  limits: string[];
  suggestions: string[];
}

type Range = [firstId: number, lastId: number, firstLine: number, lastLine: number];
const IN_RANGE = "e.source BETWEEN ? AND ? AND e.line BETWEEN ? AND ?";

/** What a symbol, with all that is nested in it, or a whole file calls. */
export function callees(database: Database, target: string, request: PageRequest): Callees {
  const files = findFiles(database, target);
  const { matches, suggestions } =
    files.length > 0 ? { matches: [], suggestions: [] } : lookUpSymbol(database, target);

  const scopes = [
    ...files.map(({ id }) => ({ range: rangeOf(id, 0, Number.MAX_SAFE_INTEGER), owner: undefined })),
    ...matches.map(({ id, startLine, endLine, qualifiedName }) => ({
      range: rangeOf(fileIdOf(id), startLine, endLine),
      owner: qualifiedName,
    })),
  ];
  // Two symbols can share a line.
  const isOwn = (owner: string | undefined, { from }: Pick<Place, "from">) =>
    owner === undefined || `${from}.`.startsWith(`${owner}.`);

  const found = scopes.flatMap(({ range, owner }) =>
    oncePerTarget(callsIn(database, range).filter((call) => isOwn(owner, call))),
  );
  const loose = scopes.flatMap(({ range, owner }) =>
    looseCallsIn(database, range).filter((call) => isOwn(owner, call)),
  );
  const families = new Set([...files, ...matches].map(({ family }) => family));
  return {
    ...page(found, request),
    definitions: page(matches.map(toCodeSymbol), { limit: request.limit }),
    files: files.map(({ path }) => path),
    unresolved: page([...new Set(loose.map(({ name }) => name))], { limit: request.limit }),
    limits: callsAreOn(database) ? untracedLanguages(families) : [CALLS_ARE_OFF],
    suggestions,
  };
}

function rangeOf(file: number, firstLine: number, lastLine: number): Range {
  return [...idRange(file), firstLine, lastLine];
}

/** Every traced call in a range of ids and lines, in order. */
export function callsIn(database: Database, range: Range): Use[] {
  const sql = `
    SELECT f.path, e.line, s.qualified_name AS "from", e.via,
      t.name, t.qualified_name AS qualifiedName, home.path AS homePath, t.line AS homeLine
    FROM edges e ${PLACE_JOINS} JOIN symbols t ON t.id = e.target JOIN files home ON home.id = ${fileOf("t.id")}
    WHERE ${IN_RANGE} AND +e.kind = ${EDGE_KIND.call}
    ORDER BY f.path, e.line, home.path, t.line, t.qualified_name, s.qualified_name`;
  type Row = Place & { via: number; name: string; qualifiedName: string; homePath: string; homeLine: number };
  return database
    .query<Row>(sql)
    .all(...range)
    .map(({ path, line, from, via, name, qualifiedName, homePath, homeLine }) => ({
      path,
      line,
      from,
      to: { name, qualifiedName, path: homePath, line: homeLine },
      via: viaOf(via),
    }));
}

function looseCallsIn(database: Database, range: Range) {
  const sql = `SELECT e.name, s.qualified_name AS "from" FROM loose_calls e ${PLACE_JOINS} WHERE ${IN_RANGE} ORDER BY e.line, e.name`;
  return database.query<{ name: string; from: string | null }>(sql).all(...range);
}

function oncePerTarget(calls: readonly Use[]): (Use & { calls: number })[] {
  const byTarget = new Map<string, Use & { calls: number }>();
  for (const call of calls) {
    const key = `${call.to.path}:${call.to.line}:${call.to.qualifiedName}`;
    const first = byTarget.get(key) ?? { ...call, calls: 0 };
    first.calls++;
    byTarget.set(key, first);
  }
  return [...byTarget.values()];
}
