import type { Database } from "@amk/core/sqlite";
import { SAME_WORDS, SESSION_NAME, wasForgotten } from "../store/identity.js";
import type { Draft } from "../store/insert.js";

/** A hook stamps a turn a little before or after the host's transcript does. */
const HOOK_LAG_MS = 60_000;
/** How far into a transcript to look for two turns that have not been forgotten. */
const OPENING_TURNS = 20;

interface Copy {
  session: string | null;
  at: number;
}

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
  stored(database: Database, batch: readonly Draft[]): Set<Draft> {
    const relatives = this.#relatives(database);
    const groups = [...new Set(batch.map(wordsOf))].map((words) => this.#repeats.get(words) ?? []);
    return new Set(groups.flatMap((repeats) => pairByTime(database, repeats, relatives)));
  }

  /** The conversations that open with the same two turns at about the same time. One could be chance. */
  #relatives(database: Database): Set<string | null> {
    const [first = [], second = []] = this.#opening
      .filter((turn) => !wasForgotten(database, turn, "anywhere"))
      .slice(0, 2)
      .map((turn) =>
        copiesOf(database, turn)
          .filter((copy) => gapBetween(copy, turn) <= HOOK_LAG_MS)
          .map(({ session }) => session),
      );
    return new Set(first.filter((session) => second.includes(session)));
  }
}

/** Those of `repeats`, which all say the same, that have a stored copy of their own. The closest in time pair first. */
function pairByTime(database: Database, repeats: readonly Draft[], relatives: Set<string | null>): Draft[] {
  const [first] = repeats;
  if (!first) return [];
  const toleranceFor = ({ session }: Copy) => {
    if (session === first.session) return Infinity;
    return relatives.has(session) ? HOOK_LAG_MS : 0;
  };
  const pairs = copiesOf(database, first).flatMap((copy) =>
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

function copiesOf(database: Database, { digest, namespace, kind }: Draft): Copy[] {
  return database
    .query<Copy>(`SELECT at, ${SESSION_NAME} AS session FROM entries WHERE ${SAME_WORDS}`)
    .all(digest, namespace, kind);
}

const wordsOf = ({ kind, digest }: Draft) => `${kind} ${digest}`;
const gapBetween = (copy: Copy, turn: Draft) => Math.abs(copy.at - Date.parse(turn.at));
