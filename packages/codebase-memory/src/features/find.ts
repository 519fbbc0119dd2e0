import { page, type Page, type PageRequest } from "@amk/core/output";
import { inverseDocumentFrequency, queryTerms, tokenize } from "@amk/core/search";
import { fileIdOf } from "../facts/symbol-ids.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { FileRow, Model, SymbolTerms } from "../model/model.js";
import { projectText } from "../model/project-text.js";
import { isMigration } from "../model/schema/series.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { useCount } from "../model/uses.js";

export interface FindOptions extends PageRequest {
  kind?: SymbolKind;
}

export type Found = CodeSymbol & { score: number };

/** Compares a query with the symbols by meaning, given the scores of those that have its words. */
export type NearnessTo = (model: Model, lexical: ReadonlyMap<number, number>) => Nearness;

export interface Nearness {
  /** The ids of the nearest symbols, of one kind or any, which are answers even without the words. */
  nearest(kind: SymbolKind | undefined): number[];
  /** What a symbol's meaning adds to its score. */
  worth(id: number): number;
  /** The most that meaning adds to any symbol's score. */
  bestWorth: number;
}

type SearchedFile = FileRow & { terms: string[] };

interface Query {
  words: string;
  terms: string[];
  rarity: number[];
  /** The project's languages that it names. */
  languages: ReadonlySet<string>;
  nearness?: Nearness;
}

const MAX_TERMS = 16;
/** Only this many of the best matches are ranked again by their bodies and by how much they are used. */
const RERANKED = 60;
const BODY_LINES = 60;

// How much a word counts in each place, and how long that place usually is.
const NAME = { weight: 2, length: 2.5 };
const OWNER = { weight: 0.5, length: 2.5 };
const DOCUMENTATION = { weight: 1, length: 15 };
const PATH = { weight: 0.5, length: 4 };
const BODY = { weight: 0.3, length: 45 };

// BM25's k1 and b.
const SATURATION = 1.2;
const LENGTH_PENALTY = 0.75;

const MINOR_KINDS = new Set<SymbolKind>(["property", "variable", "constant"]);

/** Ranks symbols for plain words.  */
export function find(
  model: Model,
  words: string,
  { kind, ...request }: FindOptions,
  nearnessTo?: NearnessTo,
): Page<Found> {
  const files = new Map(
    model.files.all().map((file) => [file.id, { ...file, terms: tokenize(file.path.replace(/\.\w+$/, "")) }]),
  );
  const { terms, languages } = readQuery(words, [...files.values()]);
  if (terms.length === 0) return { items: [], total: 0 };

  const inPath = [...files.values()].filter((file) => terms.every((term) => file.terms.includes(term)));
  const candidates = candidatesFor(model, terms, inPath);
  const symbolCount = [...files.values()].reduce((sum, file) => sum + file.symbols, 0);
  const rarity = terms.map((term) => {
    const matching = candidates.filter((each) =>
      (each.nameTerms + each.documentationTerms).includes(` ${term} `),
    );
    return inverseDocumentFrequency(symbolCount, matching.length);
  });
  const query: Query = { words: words.trim(), terms, rarity, languages };

  if (nearnessTo) {
    const lexical = new Map<number, number>();
    for (const candidate of candidates) {
      const file = files.get(fileIdOf(candidate.id));
      if (file) lexical.set(candidate.id, relevance(candidate, file, [], query));
    }
    query.nearness = nearnessTo(model, lexical);
    const others = query.nearness.nearest(kind).filter((id) => !lexical.has(id));
    candidates.push(...model.symbols.terms({ ids: others }));
  }

  const ranked = candidates
    .filter((candidate) => kind === undefined || candidate.kind === kind)
    .flatMap((candidate) => {
      const file = files.get(fileIdOf(candidate.id));
      return file ? [{ candidate, file, score: scoreOf(candidate, file, [], query) }] : [];
    })
    .sort(bestFirst);

  // The body and the uses can only raise a score, so these matches stay ahead of the rest.

  const best = ranked.splice(0, RERANKED).map(({ candidate, file }) => {
    const { id, line, endLine } = candidate;
    const body =
      projectText(model)
        .linesOf(file.path)
        ?.slice(line - 1, Math.min(endLine, line + BODY_LINES)) ?? [];
    const popularity = 1 + 0.04 * Math.log1p(useCount(model, id));
    return {
      candidate,
      file,
      score: scoreOf(candidate, file, tokenize(body.join("\n")), query) * popularity,
    };
  });

  const { items, total } = page([...best.sort(bestFirst), ...ranked], request);
  const found = items.flatMap(({ candidate, score }) =>
    model.symbols.where({ ids: [candidate.id] }).map((row) => ({
      ...toCodeSymbol(row),
      score: Number(score.toFixed(2)),
    })),
  );
  return { items: found, total };
}

/** In "parse a date in python", the last word says where to look, and not what for. */
function readQuery(words: string, files: readonly FileRow[]): Pick<Query, "terms" | "languages"> {
  const known = new Set(files.map(({ language }) => language.toLowerCase()));
  const parts = words.trim().split(/\s+/);
  const isLanguage = (part: string) => known.has(part.toLowerCase());
  const terms = queryTerms(parts.filter((part) => !isLanguage(part)).join(" "));
  // In a query as short as "python path", the language's name is more likely part of a name.
  if (terms.length < 2) return { terms: queryTerms(words).slice(0, MAX_TERMS), languages: new Set() };
  return {
    terms: terms.slice(0, MAX_TERMS),
    languages: new Set(parts.filter(isLanguage).map((part) => part.toLowerCase())),
  };
}

/** Symbols that have any of the terms, and all those of files whose paths have every term. */
function candidatesFor(model: Model, terms: readonly string[], files: readonly FileRow[]): SymbolTerms[] {
  const matching = model.symbols.withAnyTerm(terms);
  const placed = files.flatMap(({ id }) => model.symbols.terms({ file: id }));
  return [...new Map([...matching, ...placed].map((candidate) => [candidate.id, candidate])).values()];
}

function scoreOf(candidate: SymbolTerms, file: SearchedFile, body: readonly string[], query: Query): number {
  const isExact = candidate.name === query.words;
  // A symbol that has exactly this name gets the best score for meaning.
  const meaning = (isExact ? query.nearness?.bestWorth : query.nearness?.worth(candidate.id)) ?? 0;
  const match = relevance(candidate, file, body, query) + meaning;
  return match * importance(candidate, file) * (isExact ? 1.5 : 1) * languageWeight(file, query);
}

/** BM25F: a term's counts in all places are added before they saturate, so two words outrank one said everywhere. */
function relevance(
  candidate: SymbolTerms,
  file: SearchedFile,
  body: readonly string[],
  { terms, rarity }: Query,
): number {
  const qualified = candidate.nameTerms.trim().split(" ");
  const ownFrom = Math.max(0, qualified.length - tokenize(candidate.name).length);
  const places = [
    { ...NAME, words: qualified.slice(ownFrom) },
    { ...OWNER, words: qualified.slice(0, ownFrom) },
    { ...DOCUMENTATION, words: candidate.documentationTerms.trim().split(" ") },
    { ...PATH, words: file.terms },
    { ...BODY, words: body },
  ];

  let score = 0;
  let matched = 0;
  for (const [position, term] of terms.entries()) {
    let frequency = 0;
    for (const { words, weight, length } of places) {
      const count = words.filter((word) => word === term).length;
      frequency += (weight * count) / (1 - LENGTH_PENALTY + (LENGTH_PENALTY * words.length) / length);
    }
    score += ((rarity[position] ?? 0) * frequency * (SATURATION + 1)) / (frequency + SATURATION);
    if (frequency > 0) matched++;
  }
  return score * (0.5 + (0.5 * matched) / terms.length);
}

function importance({ kind, isLocal }: SymbolTerms, { isTest, isGenerated, path }: FileRow): number {
  // A migration's path describes a past task, so its words often match those of the next one.
  const isPastColumn = kind === "property" && isMigration(path);
  return (
    (isPastColumn ? 0.5 : 1) *
    (MINOR_KINDS.has(kind) ? 0.85 : 1) *
    (isLocal ? 0.7 : 1) *
    (isTest ? 0.6 : 1) *
    (isGenerated ? 0.3 : 1)
  );
}

/** Code in a language that the query names is preferred, and so is code in a folder named for it. */
function languageWeight({ language, terms }: SearchedFile, { languages }: Query): number {
  const isNamed = languages.has(language.toLowerCase()) || terms.some((term) => languages.has(term));
  return languages.size === 0 || isNamed ? 1 : 0.6;
}

interface Hit {
  candidate: SymbolTerms;
  file: FileRow;
  score: number;
}

function bestFirst(a: Hit, b: Hit): number {
  return (
    b.score - a.score ||
    (a.file === b.file ? a.candidate.line - b.candidate.line : a.file.path < b.file.path ? -1 : 1)
  );
}
