import { page, type Page, type PageRequest } from "@amk/core/output";
import { inverseDocumentFrequency, queryTerms, termWeight, tokenize } from "@amk/core/search";
import type { Database } from "@amk/core/sqlite";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import { fileIdOf, idRange } from "../store/schema.js";
import { allFiles, type FileRow } from "./file-lookup.js";
import { selectSymbols, toCodeSymbol, useCount, type CodeSymbol } from "./symbols.js";

export interface FindRequest extends PageRequest {
  kind?: SymbolKind;
}

export type Found = CodeSymbol & { score: number };

interface Candidate {
  id: number;
  name: string;
  kind: SymbolKind;
  line: number;
  isLocal: number;
  nameTerms: string;
  documentationTerms: string;
}

const MAX_TERMS = 16;
/** Only this many of the best matches are worth asking how much the code depends on them. */
const RERANKED = 200;

// How much a word counts in each place, and how long that place usually is.
const NAME = { weight: 2, length: 2.5 };
const OWNER = { weight: 0.6, length: 2.5 };
const DOCUMENTATION = { weight: 1, length: 15 };
const PATH = { weight: 0.6, length: 4 };

const MINOR_KINDS = new Set<SymbolKind>(["property", "variable", "constant"]);

/** Ranks symbols for plain words. It scans: a text index would slow every build to speed up one query. */
export function find(database: Database, words: string, { kind, ...request }: FindRequest): Page<Found> {
  const terms = queryTerms(words).slice(0, MAX_TERMS);
  if (terms.length === 0) return { items: [], total: 0 };

  const files = new Map(
    allFiles(database).map((file) => [
      file.id,
      { ...file, terms: tokenize(file.path.replace(/\.\w+$/, "")) },
    ]),
  );
  const inPath = [...files.values()].filter((file) => terms.every((term) => file.terms.includes(term)));
  const candidates = candidatesFor(database, terms, inPath);

  const symbolCount = [...files.values()].reduce((sum, file) => sum + file.symbols, 0);
  const rarity = terms.map((term) => {
    const matching = candidates.filter((each) =>
      (each.nameTerms + each.documentationTerms).includes(` ${term} `),
    ).length;
    return inverseDocumentFrequency(symbolCount, matching);
  });

  const ranked = candidates
    .filter((candidate) => kind === undefined || candidate.kind === kind)
    .flatMap((candidate) => {
      const file = files.get(fileIdOf(candidate.id));
      if (!file) return [];
      const exactness = candidate.name === words.trim() ? 1.5 : 1;
      const score = relevance(candidate, file.terms, terms, rarity) * standing(candidate, file) * exactness;
      return [{ id: candidate.id, path: file.path, line: candidate.line, score }];
    })
    .sort(bestFirst);

  const best = ranked
    .splice(0, RERANKED)
    .map((hit) => ({ ...hit, score: hit.score * (1 + 0.04 * Math.log1p(useCount(database, hit.id))) }));
  const { items, total } = page([...best.sort(bestFirst), ...ranked], request);
  const found = items.flatMap(({ id, score }) =>
    selectSymbols(database, "s.id = ?", id).map((row) => ({
      ...toCodeSymbol(row),
      score: Number(score.toFixed(2)),
    })),
  );
  return { items: found, total };
}

/** Symbols that have any of the terms, and all those of files whose paths have every term. */
function candidatesFor(database: Database, terms: readonly string[], files: readonly FileRow[]): Candidate[] {
  const select = `SELECT id, name, kind, line, is_local AS isLocal, name_terms AS nameTerms, documentation_terms AS documentationTerms FROM symbols`;
  const hasTerm = terms.map(
    (_, at) => `instr(name_terms, ?${at + 1}) OR instr(documentation_terms, ?${at + 1})`,
  );
  const matching = database
    .query<Candidate>(`${select} WHERE ${hasTerm.join(" OR ")}`)
    .all(...terms.map((term) => ` ${term} `));
  const placed = files.flatMap(({ id }) =>
    database.query<Candidate>(`${select} WHERE id BETWEEN ? AND ?`).all(...idRange(id)),
  );
  return [...new Map([...matching, ...placed].map((candidate) => [candidate.id, candidate])).values()];
}

function relevance(
  candidate: Candidate,
  pathTerms: readonly string[],
  terms: readonly string[],
  rarity: readonly number[],
): number {
  const qualified = candidate.nameTerms.trim().split(" ");
  const ownFrom = Math.max(0, qualified.length - tokenize(candidate.name).length);
  const places = [
    { ...NAME, words: qualified.slice(ownFrom) },
    { ...OWNER, words: qualified.slice(0, ownFrom) },
    { ...DOCUMENTATION, words: candidate.documentationTerms.trim().split(" ") },
    { ...PATH, words: pathTerms },
  ];

  let score = 0;
  let matched = 0;
  for (const [position, term] of terms.entries()) {
    let weight = 0;
    for (const place of places) {
      const frequency = place.words.filter((word) => word === term).length;
      if (frequency > 0) weight += place.weight * termWeight(frequency, place.words.length, place.length);
    }
    // The square root keeps one word said everywhere from outranking two words said once.
    score += (rarity[position] ?? 0) * Math.sqrt(weight);
    if (weight > 0) matched++;
  }
  return score * (0.5 + (0.5 * matched) / terms.length);
}

function standing({ kind, isLocal }: Candidate, { isTest, isGenerated }: FileRow): number {
  return (
    (MINOR_KINDS.has(kind) ? 0.85 : 1) * (isLocal ? 0.7 : 1) * (isTest ? 0.6 : 1) * (isGenerated ? 0.3 : 1)
  );
}

function bestFirst(a: { score: number; path: string; line: number }, b: typeof a): number {
  return b.score - a.score || (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1);
}
