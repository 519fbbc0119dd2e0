import { symbolsOverlap, closeness, isGlob, matcherOf, splitAnchor, type Anchor } from "@amk/core/anchors";
import { isForThisRepository } from "../anchors/repository.js";
import type { Context } from "../context.js";
import { placesOf, type Kind, type Note, type Outline, type Scope } from "../note/model.js";

export interface Filters {
  kind?: Kind;
  scope?: Scope;
  tag?: string;
  /** A repository's folder name. Team notes belong to this one, whatever else they name. */
  repo?: string;
  /** Notes as they stood on this date. Their text is today's. */
  asOf?: string;
}

export function passes(context: Context, note: Note, { kind, scope, tag, repo }: Filters): boolean {
  const has = (values: readonly string[], wanted: string | undefined) =>
    wanted === undefined || values.some((value) => value.toLowerCase() === wanted.toLowerCase());
  const { repository } = context;
  // This repository's name means this repository, whatever it was called when the note was written.
  const isTied = note.scope === "team" || note.repoIds.length > 0;
  const others = isTied && has([repository], repo) ? note.repos.slice(1) : note.repos;
  const repos = isTied && isForThisRepository(context, note) ? [repository, ...others] : others;
  return has([note.kind], kind) && has([note.scope], scope) && has(note.tags, tag) && has(repos, repo);
}

/** How closely a note bears on a file or a symbol: 3 at most, and 0 for not at all. */
export function bearing(context: Context, note: Outline, place: Anchor): number {
  if (!isForThisRepository(context, note)) return 0;
  return Math.max(0, ...placesOf(note).map((anchor) => closeness(anchor, place)));
}

/** `bearing` for whatever a user may ask about: also a folder, a glob, or a name without its file. */
export function bearingOnTarget(context: Context, target: string): (note: Note) => number {
  const place = splitAnchor(target);
  const isInside = matcherOf(place.path);
  const isName = !target.includes("/") && !isGlob(target) && !context.checkout.typeOf(place.path);
  const holds = (anchor: string) => {
    const { path, symbol } = splitAnchor(anchor);
    if (place.symbol !== undefined) return false;
    return isInside(path) || (isName && symbol !== undefined && symbolsOverlap(symbol, target));
  };
  return (note) =>
    bearing(context, note, place) ||
    (isForThisRepository(context, note) && placesOf(note).some(holds) ? 2 : 0);
}

const URGENCY: readonly Kind[] = ["hazard", "convention", "dead-end", "decision", "guide", "story"];

/** What could do harm if missed comes first, and then what is newest. */
export function byUrgency(a: Outline, b: Outline): number {
  return URGENCY.indexOf(a.kind) - URGENCY.indexOf(b.kind) || byRecency(a, b);
}

export function byRecency(a: Outline, b: Outline): number {
  const [one, other] = [a.created ?? "", b.created ?? ""];
  if (one !== other) return one < other ? 1 : -1;
  return a.id < b.id ? -1 : 1;
}
