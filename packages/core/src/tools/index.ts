export { openTools } from "./open-tools.js";
export type { Toolbox, ToolboxOptions } from "./open-tools.js";
export type { Tool, ToolResult } from "./tool.js";
