export { openTools } from "./open-tools.js";
export type { ToolboxOptions } from "./open-tools.js";
export type { Tool, ToolResult } from "./tool.js";
export type { ListedTool } from "./short-form.js";
