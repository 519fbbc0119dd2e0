const PATTERNS = "--no-regexp-peephole-optimization --regexp-tier-up-ticks=40";

/** By V8's version, since it prints an error for a flag that it lacks. */
const FLAGS: Record<string, string> = {
  11: `${PATTERNS} --interrupt-budget=1000000`,
  12: PATTERNS,
  13: `${PATTERNS} --invocation-count-for-turbofan=20000`,
};

/**
 * A hook runs most of its patterns once or twice, and ends before optimised code could repay its making. Call this
 * before any cached code is loaded, because V8 refuses code that was compiled under other flags.
 */
export function tuneForShortRun(): void {
  const flags = FLAGS[parseInt(process.versions.v8)];
  if (flags && !process.versions.bun && !process.versions.deno)
    process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}
