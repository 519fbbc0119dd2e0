import type { Model } from "../model/model.js";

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

export function stats(model: Model): Stats {
  const languages = model.files.totalsByLanguage();
  const calls = model.countCalls();
  const total = (key: "files" | "lines" | "symbols") =>
    languages.reduce((sum, language) => sum + language[key], 0);

  return {
    files: total("files"),
    lines: total("lines"),
    symbols: total("symbols"),
    calls: calls.traced,
    externalCalls: calls.external,
    unresolvedCalls: calls.unknown,
    callsIndexed: model.callsAreOn,
    problems: model.files.familiesOfProblems().length,
    languages,
  };
}
