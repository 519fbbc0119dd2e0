export type { Binding, RecallOptions } from "./binding.js";
export { isAmkError } from "@amk/core";
export type { AmkError } from "@amk/core";
