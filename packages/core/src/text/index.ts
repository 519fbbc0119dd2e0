export { decodeText } from "./decode.js";
export { parseDuration } from "./duration.js";
export type { Duration } from "./duration.js";
export { parseJsonc } from "./jsonc.js";
export type { MarkdownBlock } from "./markdown/block.js";
export { fencedLines, leafBlocks, readMarkdown } from "./markdown/read.js";
export { readFileBytes, readProjectText, readText } from "./read-text.js";
