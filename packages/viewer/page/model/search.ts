import { hrefOfRegion, hrefTo } from "./address.js";
import { symbolAt, type Atlas, type Region } from "./atlas.js";
import type { Project } from "./project.js";
import { fold, wordsOf } from "./words.js";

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

interface Word {
  text: string;
  /** What the marks of any language divide it into, as in `shop.cart.total` or `Shop::Cart#total`. */
  parts: string[];
}

const LITERAL_FIRST = 3;
const MARKS = /[./#]+|::\$?|->\$?/;
/** `cart.ts:12`, `cart.ts:12:5`, `cart.ts:12-20`, `cart.ts#L12`, `cart.ts(12,5)` and `cart.py, line 12`. */
const PLACE = /^(?:file )?(.+?)(?::|#l|\(|,? line )(\d+)(?:[-:,) ].*)?$/s;

/** Makes a search over the symbols, files, folders and notes. Every word must match, and one of them in the name. */
export function searcherOf({ atlas, notes }: Project): (query: string, limit: number) => Result[] {
  const candidates: Candidate[] = [
    ...(atlas ? [...atlas.symbols, ...atlas.files] : []).map((region) => candidateOf(region)),
    ...(atlas?.folders() ?? []).map(([path, region]) => candidateOf(region, path)),
    ...(notes?.items ?? []).map(({ id, reference, title, kind }) => ({
      name: fold(title),
      context: fold(id),
      ownAt: 0,
      weight: 1,
      result: () => ({ kind: "note", name: title, detail: kind, href: hrefTo("notes", { id: reference }) }),
    })),
  ];

  function matching(query: string): Candidate[] {
    const words = wordsOf(query).map((text) => ({ text, parts: text.split(MARKS).filter(Boolean) }));
    const matches: { candidate: Candidate; score: number }[] = [];
    for (const candidate of candidates) {
      const scores = words.map((word) => scoreOf(candidate, word));
      if (scores.includes(0)) continue;
      const score = scores.reduce((sum, each) => sum + each, 0);
      if (score > words.length) matches.push({ candidate, score });
    }
    matches.sort((a, b) => b.score - a.score || b.candidate.weight - a.candidate.weight);
    return matches.map(({ candidate }) => candidate);
  }

  function find(reading: string, limit: number): Result[] {
    const places = atlas ? placesAt(atlas, reading) : [];
    const found = places.length > 0 ? places.map((region) => candidateOf(region)) : matching(reading);
    return found.slice(0, limit).map((candidate) => candidate.result());
  }

  return (query, limit) => {
    const { typed, cleaned, endings } = readingsOf(query);
    const literal = find(typed, limit);
    let meant: Result[] = [];
    for (const reading of literal.length > 0 ? cleaned : [...cleaned, ...endings])
      if (meant.length === 0) meant = find(reading, limit);
    // A note that quotes `total()` must not hide the function, nor the other way round.
    const all = [...literal.slice(0, LITERAL_FIRST), ...meant, ...literal];
    return [...new Map(all.map((result) => [result.href, result])).values()].slice(0, limit);
  };
}

/** The query as it was typed, and then without what code, a manual or a stack trace writes around a name. */
function readingsOf(query: string) {
  const typed = fold(query).trim();
  const plain = typed
    .replace(/[`"']/g, "")
    .replaceAll("\\", "/")
    .replace(/^\.\/|^at /, "")
    .replace(/\/$/, "");
  const named = plain
    .replace(/\(\*?([\w.]+)\)\./, "$1.")
    .replace(/(?<=\w)\s*(<.*>)?\((?!\d+,\d+\)$).*$|(?<=\w)<.*>$|[;,:]$/s, "")
    .replace(/^((await|new|def|class|function|func|fn) |(self|this|crate|super)(\.|::)|@\/?|~\/)+/, "");
  // A path may start outside the project, as an absolute one or a Go import does.
  const endings = [...named.matchAll(/\//g)].map(({ index }) => named.slice(index + 1));
  const cleaned = [...new Set([plain, named])].filter((each) => each !== typed && each !== "");
  return { typed, cleaned, endings };
}

function placesAt(atlas: Atlas, query: string): Region[] {
  const [, written, line] = PLACE.exec(query) ?? [];
  if (written === undefined) return [];
  const files = atlas.files.filter(({ path }) => `/${fold(path)}`.endsWith(`/${written}`));
  return files.sort((a, b) => a.path.length - b.path.length).map((file) => symbolAt(file, Number(line)));
}

/** A folder that holds only another is drawn as one with it, so a region can have several paths. */
function candidateOf(region: Region, path = region.path): Candidate {
  const { symbol, file, isAside } = region;
  const name = fold(symbol?.qualifiedName ?? path);
  return {
    name,
    ownAt: name.lastIndexOf(symbol ? "." : "/") + 1,
    context: symbol ? fold(path) : "",
    weight: isAside ? -1 : (symbol?.callers ?? 0),
    result: () => ({
      kind: symbol?.kind ?? (file ? "file" : "folder"),
      name: symbol?.qualifiedName ?? path.slice(path.lastIndexOf("/") + 1) + (file ? "" : "/"),
      detail: symbol ? `${path}:${symbol.line}` : path,
      href: hrefOfRegion("map", region),
    }),
  };
}

function scoreOf(candidate: Candidate, { text, parts }: Word): number {
  const { name, ownAt, context } = candidate;
  const at = name.lastIndexOf(text);
  if (at < 0) return (parts.length > 1 && qualifiedScore(candidate, parts)) || Number(context.includes(text));
  if (name === text) return 6;
  if (at + text.length <= ownAt) return 2;
  if (at > ownAt) return 3;
  return name.endsWith(text) ? 5 : 4;
}

/**
 * The last part starts its own name, and the others stand before it in order. Some may be missing, since a package
 * hands on the names of its modules.
 */
function qualifiedScore({ name, ownAt, context }: Candidate, parts: readonly string[]): number {
  const last = parts.at(-1) ?? "";
  if (!name.startsWith(last, ownAt)) return 0;
  const before = `${context}/${name.slice(0, ownAt)}`.split(MARKS);
  let [from, isAdjacent] = [0, false];
  for (const part of parts.slice(0, -1)) {
    from = before.indexOf(part, from) + 1;
    if (from === 0) return 0;
    // Only a file's extension, or nothing, follows.
    isAdjacent = before.length - from <= (ownAt === 0 ? 2 : 1);
  }
  const [own] = name.slice(ownAt).split(".");
  return own === last ? 4.5 + Number(isAdjacent) / 2 : 2.5;
}
