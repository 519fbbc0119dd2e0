import { callsItselfRevert, revertedIds } from "../message.js";
import type { Step } from "./walk.js";

export interface Reverts {
  /** For each commit that undid others: the newest of them, or `null` if only its subject says so. */
  reverts: Map<string, string | null>;
  /** For each dead end: the commit that undid it. */
  revertedBy: Map<string, string>;
}

/** A commit is a revert if it says so, or if it takes the subject back to the very code that it had. */
export function findReverts(steps: readonly Step[], messageOf: (id: string) => string): Reverts {
  const found: Reverts = { reverts: new Map(), revertedBy: new Map() };
  for (const [at, step] of steps.entries()) {
    const message = messageOf(step.id);
    const claimed = revertedIds(message);
    const older = steps.slice(at + 1, at + 1 + MAX_DISTANCE);
    const named = steps.slice(at + 1).filter(({ id }) => claimed.some((each) => id.startsWith(each)));
    const undone = named.length > 0 ? named : undoneBy(step, older);
    const first = undone[0]?.id ?? claimed[0];
    if (first !== undefined || callsItselfRevert(message)) found.reverts.set(step.id, first ?? null);
    // A revert that was itself reverted leaves the first change standing.
    if (found.revertedBy.has(step.id)) continue;
    for (const { id } of undone) if (!found.revertedBy.has(id)) found.revertedBy.set(id, step.id);
  }
  return found;
}

/** Code that comes back after more changes than this was more likely written again than restored. */
const MAX_DISTANCE = 5;

function undoneBy({ before, after }: Step, older: readonly Step[]): Step[] {
  if (!before || !after) return [];
  const chain: Step[] = [];
  let code: string | undefined = before.part.fingerprint;
  for (const step of older) {
    if (!step.before || step.after?.part.fingerprint !== code) continue;
    chain.push(step);
    code = step.before.part.fingerprint;
    if (code === after.part.fingerprint) return chain;
  }
  return [];
}
