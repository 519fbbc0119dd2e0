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
export function learnFromTranscript(
  { store }: Context,
  turns: readonly Draft[],
  answered: readonly Draft[],
): number {
  const stating = turns
    .map((turn) => ({ turn, sentences: turn.kind === "prompt" ? rulesIn(turn.text) : [] }))
    .filter(({ sentences }) => sentences.length > 0);
  if (stating.length + answered.length === 0) return 0;

  return store.write((database) => {
    markAnswered(
      database,
      answered.flatMap((turn) => twinsOf(database, turn).map(({ seq }) => seq)),
    );
    return stating
      .filter(({ turn }) => !wasForgotten(database, turn, "anywhere"))
      .flatMap(({ turn, sentences }) => keepRulesOf(database, turn, sentences, "transcript")).length;
  });
}
