import { hrefOfRegion, hrefTo } from "./address.js";
import type { Region } from "./atlas.js";
import type { Project } from "./project.js";

export interface Result {
  kind: string;
  name: string;
  detail: string;
  href: string;
}

interface Candidate {
  /** These two are in lower case. */
  name: string;
  context: string;
  /** Where its own name starts, after its class or folder. */
  ownAt: number;
  /** Decides between equal matches. */
  weight: number;
  result(): Result;
}

const fold = (text: string) => text.normalize().toLowerCase();

export const wordsOf = (query: string): string[] => fold(query).split(/\s+/).filter(Boolean);

export function hasWords(words: readonly string[], ...texts: (string | null | undefined)[]): boolean {
  if (words.length === 0) return true;
  const text = fold(texts.join("\n"));
  return words.every((word) => text.includes(word));
}

/** Makes a search over the symbols, files and notes. Every word must match, and one of them in the name. */
export function searcherOf({ atlas, notes }: Project): (query: string, limit: number) => Result[] {
  const candidates: Candidate[] = [
    ...[...(atlas?.symbols ?? []), ...(atlas?.files ?? [])].map(candidateOf),
    ...(notes?.items ?? []).map(({ id, title, kind }) => ({
      name: fold(title),
      context: fold(id),
      ownAt: 0,
      weight: 1,
      result: () => ({ kind: "note", name: title, detail: kind, href: hrefTo("notes", { id }) }),
    })),
  ];

  return (query, limit) => {
    const words = wordsOf(query.replace(/(?<=\w)#/, " "));
    const matches: { candidate: Candidate; score: number }[] = [];
    for (const candidate of candidates) {
      const scores = words.map((word) => scoreOf(candidate, word));
      if (scores.includes(0)) continue;
      const score = scores.reduce((sum, each) => sum + each, 0);
      if (score > words.length) matches.push({ candidate, score });
    }
    matches.sort((a, b) => b.score - a.score || b.candidate.weight - a.candidate.weight);
    return matches.slice(0, limit).map(({ candidate }) => candidate.result());
  };
}

function candidateOf(region: Region): Candidate {
  const { symbol, path, isAside } = region;
  const name = fold(symbol?.qualifiedName ?? path);
  return {
    name,
    ownAt: name.lastIndexOf(symbol ? "." : "/") + 1,
    context: symbol ? fold(path) : "",
    weight: isAside ? -1 : (symbol?.callers ?? 0),
    result: () => ({
      kind: symbol?.kind ?? "file",
      name: symbol?.qualifiedName ?? region.name,
      detail: symbol ? `${path}:${symbol.line}` : path,
      href: hrefOfRegion("map", region),
    }),
  };
}

function scoreOf({ name, ownAt, context }: Candidate, word: string): number {
  const at = name.lastIndexOf(word);
  if (at < 0) return context.includes(word) ? 1 : 0;
  if (name === word) return 6;
  if (at + word.length <= ownAt) return 2;
  if (at > ownAt) return 3;
  return name.endsWith(word) ? 5 : 4;
}
