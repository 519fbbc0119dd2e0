import { words } from "../words.js";

/** A project can reopen these, but does not define them. */
export const CORE_CLASSES = words(`
  Array BasicObject Class Comparable Date DateTime Dir Enumerable Exception FalseClass File Float Hash IO Integer
  Kernel Module NilClass Numeric Object Pathname Proc Range Regexp Set StandardError String Struct Symbol Time
  TrueClass`);

/** Declares the classes that a project may reopen. */
export const PRELUDE = [...CORE_CLASSES].map((name) => `class ${name}; end`).join("\n");
