// Rules of the form "when this file changes in this way, that file changes too".
import { folderOf } from "../../../languages/paths.js";
import { cached } from "../../../model/lists.js";
import type { LoggedFile } from "../log.js";

export interface Change extends Pick<LoggedFile, "path" | "status"> {
  /** The kind of change comes first. */
  traits: readonly string[];
}

export interface Rule {
  /** The file that is expected to change. */
  path: string;
  trigger: Change;
  /** The trigger's trait on which the rule depends, if any. */
  trait: string | undefined;
  together: number;
  outOf: number;
  /** The share of times together, counting one more time apart, so that a short record counts for less. */
  confidence: number;
}

/** Habits change, so a rule looks at no more of its trigger's latest changes than this. */
const WINDOW = 20;
/** A rule is dropped if changes of this very kind bear it out less often than this. */
const MIN_SHARE_OF_KIND = 0.6;

interface Occasion {
  traits: readonly string[];
  paths: ReadonlySet<string>;
}

/** A new file has no past, so it goes by the files that were added to its folder before. */
const triggerKey = ({ path, status }: Change) => (status === "added" ? `${folderOf(path)}/` : path);

export class Rules {
  readonly #occasions = new Map<string, Occasion[]>();
  readonly #removed = new Set<string>();

  /** `cosmetic` is the trait of a change that triggers nothing. */
  constructor(private readonly cosmetic: string) {}

  /** Commits must come oldest first. */
  learn(commit: readonly Change[]): void {
    const paths = new Set(commit.map(({ path }) => path));
    for (const change of commit) {
      const occasions = cached(this.#occasions, triggerKey(change), () => []);
      if (occasions.at(-1)?.paths !== paths) occasions.push({ traits: change.traits, paths });
      if (change.status === "removed") this.#removed.add(change.path);
      else this.#removed.delete(change.path);
    }
  }

  /** The surest rule for each file that `changes` lack, surest first. */
  expectedWith(changes: readonly Change[], minConfidence: number): Rule[] {
    const changed = new Set(changes.map(({ path }) => path));
    const surest = new Map<string, Rule>();
    for (const trigger of changes) {
      if (trigger.status === "removed" || trigger.traits[0] === this.cosmetic) continue;
      const all = this.#occasions.get(triggerKey(trigger))?.slice(-2 * WINDOW) ?? [];
      const having = (trait: string | undefined) =>
        all.filter(({ traits }) => trait === undefined || traits.includes(trait)).slice(-WINDOW);
      const ofKind = having(trigger.traits[0]);

      for (const trait of [undefined, ...trigger.traits]) {
        const occasions = having(trait);
        const outOf = occasions.length;
        if (outOf / (outOf + 1) < minConfidence) continue;
        for (const [path, together] of tally(occasions)) {
          const confidence = together / (outOf + 1);
          if (confidence < minConfidence || changed.has(path) || this.#removed.has(path)) continue;
          const share = ofKind.filter(({ paths }) => paths.has(path)).length / ofKind.length;
          if (ofKind.length >= 2 && share < MIN_SHARE_OF_KIND) continue;
          if (confidence > (surest.get(path)?.confidence ?? 0))
            surest.set(path, { path, trigger, trait, together, outOf, confidence });
        }
      }
    }
    return [...surest.values()].sort((a, b) => b.confidence - a.confidence);
  }
}

function tally(occasions: readonly Occasion[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { paths } of occasions) for (const path of paths) counts.set(path, (counts.get(path) ?? 0) + 1);
  return counts;
}
