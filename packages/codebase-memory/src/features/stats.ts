import type { Database } from "@amk/core/sqlite";
import { callsAreOn } from "../model/gaps.js";

export interface Stats {
  files: number;
  lines: number;
  symbols: number;
  /** Calls that were traced to a symbol of the project. */
  calls: number;
  /** Calls that are known to lead into a dependency or the language itself. */
  externalCalls: number;
  /** Calls by name whose target could not be traced. */
  unresolvedCalls: number;
  callsIndexed: boolean;
  /** Source files that could not be indexed, or only around a syntax error. */
  problems: number;
  languages: { name: string; files: number; lines: number; symbols: number }[];
}

export function stats(database: Database): Stats {
  const languages = database
    .query<Stats["languages"][number]>(
      `SELECT language AS name, count(*) AS files, sum(lines) AS lines, sum(symbols) AS symbols
       FROM files WHERE digest IS NOT NULL GROUP BY language ORDER BY 3 DESC, 1`,
    )
    .all()
    .map((row) => ({ ...row }));
  const calls = database
    .query<{ resolved: number; external: number; loose: number }>(
      "SELECT total(resolved) AS resolved, total(external) AS external, total(loose) AS loose FROM resolutions",
    )
    .get();
  const problems = database
    .query<{ files: number }>("SELECT count(*) AS files FROM files WHERE problem IS NOT NULL")
    .get();
  const total = (key: "files" | "lines" | "symbols") =>
    languages.reduce((sum, language) => sum + language[key], 0);

  return {
    files: total("files"),
    lines: total("lines"),
    symbols: total("symbols"),
    calls: calls?.resolved ?? 0,
    externalCalls: calls?.external ?? 0,
    unresolvedCalls: calls?.loose ?? 0,
    callsIndexed: callsAreOn(database),
    problems: problems?.files ?? 0,
    languages,
  };
}
