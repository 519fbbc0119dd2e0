import type { Progress } from "@amk/core";

/** A job of fewer steps ends before V8's optimising compiler has done much. */
const MIN_STEPS = 100;

const FLAGS = [
  "--max-inlined-bytecode-size-cumulative=200",
  // By default, garbage may pile up to four times the live heap.
  "--heap-growing-percent=60",
];

let isTuned = false;

/**
 * On a long job, V8's optimising compiler takes a third of the processor from the workers, and less inlining saves much
 * of that. Flags hold for the whole process, so only the CLI may set them, and not a library. They are not set from the
 * start, because V8 refuses code that was compiled under other flags.
 */
export function tuneForLongJob({ total }: Progress): void {
  if (isTuned || total < MIN_STEPS) return;
  isTuned = true;
  void import("node:v8").then((v8) => v8.setFlagsFromString(FLAGS.join(" ")));
}

export const hasDefaultFlags = (): boolean => !isTuned;
