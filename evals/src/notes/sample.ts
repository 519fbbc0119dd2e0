import { shuffled } from "../support/shuffle.js";
import type { Definition, Target } from "./changes.js";

const MAX_PER_FILE = 4;

export interface Sample {
  anchored: Target[];
  /** The nearest other definitions above and below each anchored one. */
  neighbours: Target[];
}

/** Picks definitions that do not overlap, so that all can be changed at once and no change hides another. */
export function pickSample(definitions: readonly Definition[], count: number, seed: string): Sample {
  const changeable = definitions.filter(({ changes }) => changes.length > 0);
  const anchored: Definition[] = [];
  const inFileOf = ({ path }: Definition, all: readonly Definition[]) =>
    all.filter((other) => other.path === path);
  const isApart = (one: Definition) =>
    inFileOf(one, anchored).every(
      (other) => (one.end < other.start || other.end < one.start) && !areKin(one.name, other.name),
    );

  for (const definition of shuffled(
    changeable,
    ({ path, name, start }) => `${seed} ${path} ${name} ${start}`,
  )) {
    if (anchored.length === count) break;
    if (inFileOf(definition, anchored).length < MAX_PER_FILE && isApart(definition))
      anchored.push(definition);
  }
  const neighbours = anchored.flatMap((definition) => {
    const others = inFileOf(definition, changeable).filter(isApart);
    return [
      others.findLast(({ end }) => end < definition.start),
      others.find(({ start }) => start > definition.end),
    ];
  });
  const withChange = (all: readonly (Definition | undefined)[]) =>
    [...new Set(all)].flatMap((definition) => (definition ? pickChange(definition, seed) : []));
  return { anchored: withChange(anchored), neighbours: withChange(neighbours) };
}

/** Overloads and accessors share a name, and so an anchor. */
function areKin(one: string, other: string): boolean {
  return one === other || one.startsWith(`${other}.`) || other.startsWith(`${one}.`);
}

/** The kind is picked first, or nearly every change would be to a name. */
function pickChange({ changes, ...definition }: Definition, seed: string): Target[] {
  const key = `${seed} ${definition.path} ${definition.name}`;
  const [kind] = shuffled([...new Set(changes.map((change) => change.kind))], (each) => `${key} ${each}`);
  const [change] = shuffled(
    changes.filter((each) => each.kind === kind),
    ({ line, text }) => `${key} ${line} ${text}`,
  );
  return change ? [{ ...definition, change }] : [];
}
