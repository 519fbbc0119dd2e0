import type { Database } from "../store/database.js";
import { copiesOf, wasForgotten, type Copy } from "../store/identity.js";
import type { Draft } from "../store/insert.js";

/** A hook stamps a turn a little before or after the host's transcript does. */
const HOOK_LAG_MS = 60_000;
/** How far into a transcript to look for two turns that have not been forgotten. */
const OPENING_TURNS = 20;

/**
 * Tells which turns of one transcript are stored already. A conversation may say the same thing many times, so each
 * stored entry stands for one turn only. A fork begins with turns that are stored under its parent's name.
 */
export class Pairing {
  readonly #opening: readonly Draft[];
  readonly #repeats = new Map<string, Draft[]>();

  constructor(turns: readonly Draft[]) {
    this.#opening = turns.slice(0, OPENING_TURNS);
    for (const turn of turns) {
      const repeats = this.#repeats.get(wordsOf(turn));
      if (repeats) repeats.push(turn);
      else this.#repeats.set(wordsOf(turn), [turn]);
    }
  }

  /** Includes every turn of `batch` that is stored. */
  async stored(database: Database, batch: readonly Draft[]): Promise<Set<Draft>> {
    const relatives = await this.#relatives(database);
    const groups = [...new Set(batch.map(wordsOf))].map((words) => this.#repeats.get(words) ?? []);
    const stored = new Set<Draft>();
    for (const repeats of groups)
      for (const turn of await pairByTime(database, repeats, relatives)) stored.add(turn);
    return stored;
  }

  /** The conversations that open with the same two turns at about the same time. One could be chance. */
  async #relatives(database: Database): Promise<Set<string | null>> {
    const places: (string | null)[][] = [];
    for (const turn of this.#opening) {
      if (await wasForgotten(database, turn, "anywhere")) continue;
      const near = (await copiesOf(database, turn)).filter((copy) => gapBetween(copy, turn) <= HOOK_LAG_MS);
      if (places.push(near.map(({ session }) => session)) === 2) break;
    }
    const [first = [], second = []] = places;
    return new Set(first.filter((session) => second.includes(session)));
  }
}

/** Those of `repeats`, which all say the same, that have a stored copy of their own. The closest in time pair first. */
async function pairByTime(
  database: Database,
  repeats: readonly Draft[],
  relatives: Set<string | null>,
): Promise<Draft[]> {
  const [first] = repeats;
  if (!first) return [];
  const toleranceFor = ({ session }: Copy) => {
    if (session === first.session) return Infinity;
    return relatives.has(session) ? HOOK_LAG_MS : 0;
  };
  const pairs = (await copiesOf(database, first)).flatMap((copy) =>
    repeats
      .map((turn) => ({ copy, turn, gap: gapBetween(copy, turn) }))
      .filter(({ gap }) => gap <= toleranceFor(copy)),
  );

  const paired = new Set<Copy | Draft>();
  for (const { copy, turn } of pairs.sort((a, b) => a.gap - b.gap)) {
    if (!paired.has(copy) && !paired.has(turn)) paired.add(copy).add(turn);
  }
  return repeats.filter((turn) => paired.has(turn));
}

const wordsOf = ({ kind, digest }: Draft) => `${kind} ${digest}`;
const gapBetween = (copy: Copy, turn: Draft) => Math.abs(copy.at - Date.parse(turn.at));
