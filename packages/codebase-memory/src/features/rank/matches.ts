// Finds the files and symbols that have anything to do with a query, with the raw evidence for each.
import { queryTerms } from "@amk/core/search";
import type { FileTerms } from "../../facts/passage-terms.js";
import { fileIdOf, symbolId, topLevelOf } from "../../facts/symbol-ids.js";
import { cached } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, Model } from "../../model/model.js";
import { projectText } from "../../model/project-text.js";
import { isMigration } from "../../model/schema/series.js";
import { namedSymbols } from "./names.js";
import type { NearnessTo } from "./nearness.js";
import { matchPaths, type PathMatch } from "./paths.js";
import { findPhrases, messagesIn } from "./phrases.js";
import { placesIn, type Place } from "./places.js";
import type { Query } from "./query.js";
import { scorePresence, scoreWords, type WordScores } from "./words.js";

export interface FileMatch {
  file: FileRow;
  terms: FileTerms;
  /** BM25 of its whole text. */
  text: number;
  /** How much of a task's title it has. */
  title: number;
  path: PathMatch;
  /** 1, or less if the query asks for code in another language. */
  fit: number;
  places: Place[];
  symbols: Map<number, SymbolMatch>;
}

/** A symbol, or a file's top level. */
export interface SymbolMatch {
  id: number;
  home: FileMatch;
  /** The position of its best passage, and that passage's score by words and meaning. */
  position: number | undefined;
  passage: number;
  named: number;
  place: number;
  phrase: number;
  /** It is near the query in meaning, whatever its words. */
  byMeaning?: boolean;
  /** The lines that a traceback, a link or a phrase leads to. */
  lines?: number[];
}

export interface Matches {
  files: FileMatch[];
  words: WordScores;
}

/** This many of the best passages are read for phrases, and a few more for each message that the query quotes. */
const READ = 40;
const READ_FOR_MESSAGE = 4;
const OTHER_LANGUAGE = 0.6;
/** A migration describes a past task, so its words often match those of the next one. */
const PAST_COLUMN = 0.5;

export const termsByPath = memoize((model) => model.terms());

export function findMatches(
  model: Model,
  query: Query,
  nearnessTo: NearnessTo | undefined,
  isWanted: (id: number) => boolean,
): Matches {
  const byPath = termsByPath(model);
  const indexed = model.files.all().flatMap((file) => {
    const terms = byPath.get(file.path);
    return terms ? { file, terms } : [];
  });
  const { terms, fitOf } = withoutLanguages(query, model.files.all());
  const allTerms = indexed.map((each) => each.terms);
  const words = scoreWords(allTerms, terms, query.title, query.isLookup);
  const titles = scorePresence(allTerms, query.isLookup ? [] : query.subject);
  const paths = matchPaths(
    indexed.map(({ file }) => file.path),
    terms,
  );
  const files = indexed.map((each, at): FileMatch => {
    const path = paths[at] ?? { score: 0, nameShare: 0, terms: [] };
    return {
      ...each,
      text: words.files[at] ?? 0,
      title: titles[at] ?? 0,
      path,
      fit: fitOf(each.file),
      places: [],
      symbols: new Map(),
    };
  });

  const byId = new Map(files.map((home) => [home.file.id, home]));
  const matchOf = (id: number) => {
    const home = byId.get(fileIdOf(id));
    return home && symbolIn(home, id);
  };
  for (const [at, home] of files.entries()) addPassages(home, words.passages[at], query);
  if (nearnessTo) addMeaning(model, files, nearnessTo, { isWanted, matchOf, name: query.title });

  for (const [id, weight] of namedSymbols(model, query)) {
    const match = matchOf(id);
    if (match) match.named = weight;
  }
  for (const place of placesIn(model, query.text)) {
    byId.get(place.file.id)?.places.push(place);
    const match =
      (place.symbol ?? place.line) ? matchOf(place.symbol?.id ?? topLevelOf(place.file.id)) : undefined;
    if (!match) continue;
    match.place = Math.max(match.place, place.weight);
    if (place.line) (match.lines ??= []).push(place.line);
  }
  // A file that is named, and has none of the query's words, is still an answer.
  for (const home of files) if (home.places.length > 0 && home.symbols.size === 0) addEverySymbol(home);
  addPhrases(model, files, words, query);
  return { files, words };
}

function symbolIn(home: FileMatch, id: number): SymbolMatch {
  return cached(home.symbols, id, () => ({
    id,
    home,
    position: undefined,
    passage: 0,
    named: 0,
    place: 0,
    phrase: 0,
  }));
}

function ownerOf(home: FileMatch, position: number): SymbolMatch {
  return symbolIn(home, symbolId(home.file.id, home.terms.slot(position)));
}

function addEverySymbol(home: FileMatch): void {
  for (let position = 0; position < home.terms.passages; position++)
    ownerOf(home, position).position ??= position;
}

function addPassages(home: FileMatch, scores: Float32Array | undefined, { subject }: Query): void {
  const isPast = scores !== undefined && isMigration(home.file.path);
  scores?.forEach((raw, position) => {
    if (raw === 0) return;
    const weight = home.terms.weight(position);
    const score = raw * weight * (isPast && weight < 1 ? PAST_COLUMN : 1);
    const match = ownerOf(home, position);
    if (score <= match.passage) return;
    match.passage = score;
    match.position = position;
  });
  if (subject.length > 0 && subject.every((term) => home.path.terms.includes(term))) addEverySymbol(home);
}

function addMeaning(
  model: Model,
  files: readonly FileMatch[],
  nearnessTo: NearnessTo,
  {
    isWanted,
    matchOf,
    name,
  }: { isWanted: (id: number) => boolean; matchOf: (id: number) => SymbolMatch | undefined; name: string },
): void {
  const all = () => files.flatMap(({ symbols }) => [...symbols.values()]);
  const nearness = nearnessTo(model, new Map(all().map(({ id, passage }) => [id, passage])));
  for (const match of nearness.nearest(isWanted).map(matchOf)) if (match) match.byMeaning = true;
  // A symbol that has exactly this name gets the best score for meaning.
  const exact = new Set(model.symbols.summaries({ name }).map(({ id }) => id));
  for (const match of all())
    match.passage += exact.has(match.id) ? nearness.bestWorth : nearness.worth(match.id);
}

function addPhrases(model: Model, files: readonly FileMatch[], words: WordScores, query: Query): void {
  const allTerms = files.map(({ terms }) => terms);
  const ofMessages = messagesIn(query).flatMap((terms) =>
    bestPassages(files, scoreWords(allTerms, new Map(terms.map((term) => [term, 1]))), READ_FOR_MESSAGE),
  );
  const passages = new Map(
    [...bestPassages(files, words, READ), ...ofMessages].map((each) => [
      `${each.home.file.id} ${each.position}`,
      each,
    ]),
  );
  const found = findPhrases(query, passages.values(), ({ home: { file, terms }, position }) => {
    const start = terms.line(position) - 1;
    return (
      projectText(model)
        .linesOf(file.path)
        ?.slice(start, start + terms.lineCount(position)) ?? []
    );
  });
  for (const [{ home, position }, { share, offsets }] of found) {
    const match = ownerOf(home, position);
    match.phrase = Math.max(match.phrase, share);
    (match.lines ??= []).push(...offsets.map((offset) => home.terms.line(position) + offset));
  }
}

/** Tests repeat the messages that they expect, so their passages count half. */
function bestPassages(files: readonly FileMatch[], { passages }: WordScores, count: number) {
  let best: { home: FileMatch; position: number; score: number }[] = [];
  let least = 0;
  const keepBest = () => best.sort((a, b) => b.score - a.score).slice(0, count);
  for (const [at, home] of files.entries()) {
    passages[at]?.forEach((raw, position) => {
      const score = home.file.isTest || home.file.isGenerated ? raw / 2 : raw;
      if (score > least) best.push({ home, position, score });
    });
    if (best.length < 2 * count) continue;
    best = keepBest();
    least = best.at(-1)?.score ?? 0;
  }
  return keepBest();
}

/** In "parse a date in python", the last word says where to look, and not what for. */
function withoutLanguages({ title, terms, focus }: Query, files: readonly FileRow[]) {
  const known = new Set(files.map(({ language }) => language.toLowerCase()));
  const parts = title.split(/\s+/);
  const named = parts.filter((part) => known.has(part.toLowerCase()));
  const others = queryTerms(parts.filter((part) => !named.includes(part)).join(" "));
  // In a query as short as "python path", the language's name is more likely part of a name.
  if (named.length === 0 || others.length < 2 || focus < 1) return { terms, fitOf: () => 1 };

  const dropped = queryTerms(named.join(" ")).filter((term) => !others.includes(term));
  const languages = named.map((name) => name.toLowerCase());
  return {
    terms: new Map([...terms].filter(([term]) => !dropped.includes(term.replace("=", "")))),
    // Code in a folder that is named for the language fits too.
    fitOf: ({ language, path }: FileRow) =>
      [language, ...path.split("/")].some((each) => languages.includes(each.toLowerCase()))
        ? 1
        : OTHER_LANGUAGE,
  };
}
