import type { Context } from "../context.js";
import { rulesIn } from "../rules/detect/rules-in.js";
import { keepRulesOf } from "../rules/keep.js";
import { markAnswered } from "../store/answers.js";
import { twinsOf, wasForgotten } from "../store/identity.js";
import type { Draft } from "../store/insert.js";

/**
 * Does for a transcript's stored `turns` what hooks do as they capture: keeps the rules that its prompts state, and
 * marks the prompts that were `answered` with nothing worth storing. Returns how many rules are new.
 */
export async function learnFromTranscript(
  { store, namespace }: Context,
  turns: readonly Draft[],
  answered: readonly Draft[],
): Promise<number> {
  const stating = turns
    .map((turn) => ({ turn, sentences: turn.kind === "prompt" ? rulesIn(turn.text) : [] }))
    .filter(({ sentences }) => sentences.length > 0);
  if (stating.length + answered.length === 0) return 0;

  return store.write([namespace], async (database) => {
    for (const turn of answered)
      await markAnswered(
        database,
        (await twinsOf(database, turn)).map(({ seq }) => seq),
      );
    let created = 0;
    for (const { turn, sentences } of stating) {
      if (!(await wasForgotten(database, turn, "anywhere")))
        created += (await keepRulesOf(database, turn, sentences, "transcript")).length;
    }
    return created;
  });
}
