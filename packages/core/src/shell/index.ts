export { parseScript } from "./commands.js";
export type { Flow, Output, SimpleCommand } from "./commands.js";
