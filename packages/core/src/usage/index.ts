export type { Channel, UsageRecord } from "./log.js";
export { readUsage } from "./read.js";
export { recordUsage } from "./record.js";
export type { UsageReport } from "./report.js";
