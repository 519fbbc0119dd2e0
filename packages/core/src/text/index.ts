export { decodeText } from "./decode.js";
export { parseDuration } from "./duration.js";
export type { Duration } from "./duration.js";
export { fencedLines } from "./fences.js";
export { parseJsonc } from "./jsonc.js";
export { readProjectText, readText } from "./read-text.js";
