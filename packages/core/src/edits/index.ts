export { readBlock, removeBlock, writeBlock } from "./managed-block.js";
export { appendParagraph, cutParagraph, lineEndingOf, withLineEnding } from "./lines.js";
export { EditPlan } from "./plan.js";
export type { PlannedChange } from "./change.js";
