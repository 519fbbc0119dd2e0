export { withoutCell } from "./cells.js";
export { clip } from "./clip.js";
export { listed } from "./listed.js";
export { codeSpan, markdownBlocks, markdownLine } from "./markdown.js";
export { counted, page, renderPage } from "./page.js";
export type { Page, PageRequest } from "./page.js";
export { oneLine, printable } from "./printable.js";
export { shellWord } from "./shell-word.js";
export { estimateTokens } from "./tokens.js";
