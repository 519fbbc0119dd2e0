export { recordUsage } from "./record.js";
export type { Use } from "./record.js";
