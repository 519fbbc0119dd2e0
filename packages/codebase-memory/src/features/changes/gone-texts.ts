// Environment variables and translation keys are no symbols, so the changed lines themselves show which ones are gone.
import { uniqueBy } from "../../model/lists.js";
import type { Model } from "../../model/model.js";
import { PROSE_FILE } from "../../model/project-text.js";
import { isTestAt } from "../../model/tests.js";
import { contextOf } from "../../model/text/context.js";
import { partsOf, searchText, type Match } from "../../model/text/search.js";
import { textFile } from "../../model/text/text-file.js";
import type { OldFile } from "./edits.js";

export interface GoneText {
  name: string;
  /** The file that no longer has it. */
  path: string;
  /** What stands in its place, if it was renamed. */
  now?: string;
  /** The places that still have it. */
  matches: Match[];
}

/** As in `process.env.NAME`, `os.environ["NAME"]`, `os.Getenv("NAME")`, `ENV.fetch("NAME")` and `env:"NAME"`. */
const VARIABLE_READ =
  /\b(?:env|ENV|environ|[gG]et[eE]nv|LookupEnv|GetEnvironmentVariable|env::var(?:_os)?|_ENV)(?:\.(?:get|fetch|str|int|bool|list))?[.:([!]{1,2}\s*["'`]?([A-Z][A-Z\d_]+)\b/g;
/** As a Dockerfile, a workflow or a Compose file sets a variable or expands one. */
const VARIABLE_SETTING =
  /(?:^[ \t]*(?:- |ENV |ARG |export )?["']?|\$\{)([A-Z][A-Z\d]*_[A-Z\d_]+)(?=["']?[ \t]*[=:}])/gm;
const KEY = /^[ \t]*["']?([\w.-]+)["']?[ \t]*[:=]/gm;
const TRANSLATIONS =
  /\b(locales?|i18n|l10n|langs?|translations?|messages)(\b|_).*\b(json|ya?ml|properties)$/i;
const DEFAULT_LANGUAGE = /\ben(\b|_)|\bmessages\.properties$/;
const HISTORY = /(^|\/)(\.changeset\/|change(log|s)\b|history\b|releases?\b)/i;

/** Each search opens files, so `maySearch` is asked before it. */
export function goneTexts(model: Model, files: readonly OldFile[], maySearch: () => boolean): GoneText[] {
  const matchesOf = (text: string) => searchText(model, { texts: [text] }).matches;
  const formerTexts = new Map(files.map(({ path, before = "" }) => [path, before]));
  // If the project already had the other name, the line has only changed from one setting to another.
  const isNew = (name: string) =>
    matchesOf(name).every(
      ({ file }) => formerTexts.has(file.path) && !hasWord(formerTexts.get(file.path) ?? "", name),
    );

  const found = files.flatMap(({ path, status, before }): GoneText[] => {
    if (before === undefined || PROSE_FILE.test(path) || isTestAt(model, path, before)) return [];
    const after = status === "removed" ? "" : textFile(model, path).text;
    const isKeys = TRANSLATIONS.test(path);
    const patterns = isKeys ? [KEY] : [VARIABLE_READ, VARIABLE_SETTING];
    const [old, kept] = [namesIn(before, patterns), namesIn(after, patterns)];
    const fresh = [...kept.keys()].filter((name) => !old.has(name));

    return [...old].flatMap(([name, line]) => {
      const isKept = isKeys ? kept.has(name) || !isTellingKey(name) : hasWord(after, name);
      if (isKept || (!isKeys && model.symbols.count({ name }) > 0) || !maySearch()) return [];
      const now = fresh.find((each) => kept.get(each) === line.replaceAll(name, each) && isNew(each));
      const all = matchesOf(name).filter((each) => !HISTORY.test(each.file.path));
      const matches = isKeys ? keyUses(all, path, now) : variableUses(all, line, now);
      return matches.length > 0 ? [{ name, path, now, matches }] : [];
    });
  });
  return uniqueBy(found, ({ name }) => name);
}

/** Each name, with the first line that has it. */
function namesIn(text: string, patterns: readonly RegExp[]): Map<string, string> {
  const names = new Map<string, string>();
  const inText = patterns.filter((pattern) => text.search(pattern) >= 0);
  for (const line of inText.length > 0 ? text.split("\n") : []) {
    if (inText.every((pattern) => line.search(pattern) < 0)) continue;
    for (const [, name = ""] of inText.flatMap((pattern) => [...line.matchAll(pattern)]))
      if (!names.has(name)) names.set(name, line.trim().replace(/,$/, ""));
  }
  return names;
}

const hasWord = (text: string, name: string) => new RegExp(`(?<![\\w.-])${name}\\b|\\.${name}\\b`).test(text);
const isTellingKey = (key: string) => key.includes(".") || partsOf(key).length > 1;

/** A variable that was not renamed is gone only when the last line that read it is. */
function variableUses(matches: readonly Match[], formerLine: string, now: string | undefined): Match[] {
  const live = matches.filter((each) => contextOf(each) !== "comment");
  const [name = ""] = matches.map(({ spelling }) => spelling);
  const reads = (line: string) => namesIn(line, [VARIABLE_READ]).has(name);
  // Code can also keep the name in a string, and read the variable through a helper or in a loop.
  const isRead = live.some(
    (each) =>
      each.file.source && !each.file.isTest && (reads(each.file.lineText(each.line)) || isWholeString(each)),
  );
  return now !== undefined || (reads(formerLine) && !isRead) ? live : [];
}

function isWholeString({ file: { text }, offset, spelling }: Match): boolean {
  return /^(["'`])\1$/.test(text.charAt(offset - 1) + text.charAt(offset + spelling.length));
}

/** A key that only one translation loses falls back to the default language. */
function keyUses(matches: readonly Match[], path: string, now: string | undefined): Match[] {
  const isQuoted = ({ file: { text }, offset, spelling }: Match) =>
    /["'`{][\w.:-]*[.:]$|["'`{]$/.test(text.slice(Math.max(0, offset - 80), offset)) &&
    /["'`}(]/.test(text.charAt(offset + spelling.length));
  const translated = matches.filter(({ file }) => TRANSLATIONS.test(file.path));
  const uses = matches.filter(
    (each) => !translated.includes(each) && isQuoted(each) && contextOf(each) !== "comment",
  );
  const isElsewhere = translated.some(({ file }) => DEFAULT_LANGUAGE.test(file.path));
  if (now !== undefined) return [...uses, ...translated.filter(({ file }) => file.path !== path)];
  return translated.length === 0 || (DEFAULT_LANGUAGE.test(path) && !isElsewhere) ? uses : [];
}
