export { serveMcp } from "./serve.js";
export type { ServeOptions } from "./serve.js";
export { isAmkError } from "@amk/core";
export type { AmkError } from "@amk/core";
