export { defineOperation } from "./define-operation.js";
export type { TypedOperation } from "./define-operation.js";
export { field } from "./fields.js";
export { validate } from "./validate.js";
