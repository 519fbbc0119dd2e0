export { decodeText } from "./decode.js";
export { parseJsonc } from "./jsonc.js";
export { readProjectText, readText } from "./read-text.js";
export type { ReadTextOptions } from "./read-text.js";
