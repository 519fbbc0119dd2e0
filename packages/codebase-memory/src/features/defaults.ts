export const DEFAULT_MAP_TOKENS = 1_500;
/** Enough for the heading, the stack and the limits, which every map has. */
export const MIN_MAP_TOKENS = 300;

export const DEFAULT_DRIFT_BUILDS = 10;
