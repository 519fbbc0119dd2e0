import type { Progress } from "@amk/core";

/** A job of fewer steps ends before V8's optimising compiler has done much. */
const MIN_STEPS = 100;

const FLAGS = [
  "--max-inlined-bytecode-size-cumulative=200",
  // By default, garbage may pile up to four times the live heap.
  "--heap-growing-percent=60",
];

/** How much code runs before a function is optimised. Only Node 20 has this flag, and it has no cheaper optimiser. */
const BUDGET = process.versions.node.startsWith("20.") ? { usual: 67_584, inJob: 400_000 } : undefined;

let isTuned = false;
let isInJob = false;

/**
 * On a long job, V8's optimising compiler takes a third of the processor from the workers. Inlining less, and optimising
 * later, saves much of that. Flags hold for the whole process, so only the CLI may set them, and not a library. They are
 * not set from the start, because V8 refuses code that was compiled under other flags.
 */
export function tuneForLongJob({ done, total }: Progress): void {
  if (total < MIN_STEPS || isInJob === done < total) return;
  isTuned = true;
  // A server goes on to answer questions, whose code should be optimised as soon as ever.
  isInJob = done < total;
  const budget = BUDGET ? [`--interrupt-budget=${isInJob ? BUDGET.inJob : BUDGET.usual}`] : [];
  void import("node:v8").then((v8) => v8.setFlagsFromString([...FLAGS, ...budget].join(" ")));
}

export const hasDefaultFlags = (): boolean => !isTuned;
