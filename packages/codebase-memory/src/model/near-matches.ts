import { distance } from "fastest-levenshtein";
import type { Model } from "./model.js";

const MAX_SUGGESTIONS = 5;

export function closestNames(model: Model, name: string): string[] {
  return closest(name, model.symbols.distinctNames());
}

/** Candidates that differ by case, separators or a typing mistake, and then those that contain `wanted`. */
export function closest(wanted: string, candidates: readonly string[]): string[] {
  const plain = (text: string) => text.toLowerCase().replace(/[_-]/g, "");
  const target = plain(wanted);
  const tolerance = Math.min(3, Math.ceil(target.length / 4));

  const scored: { candidate: string; score: number }[] = [];
  for (const candidate of candidates) {
    const text = plain(candidate);
    const extra = text.length - target.length;
    const edits = Math.abs(extra) <= tolerance ? distance(target, text) : Infinity;
    if (edits <= tolerance) scored.push({ candidate, score: edits });
    else if (target.length >= 3 && text.includes(target))
      scored.push({ candidate, score: tolerance + extra });
  }
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ candidate }) => candidate);
}
