import type { Syntax } from "../description.js";
import { tracedSyntax } from "../labelled/symbols.js";
import { callReaders } from "./calls.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { repairScala } from "./grammar-gaps.js";
import { memberReaders } from "./members.js";
import { outline } from "./outline.js";
import { packageReaders } from "./packages.js";
import { typeReaders } from "./types.js";

export const scalaSyntax: Syntax = {
  ...tracedSyntax(outline, {
    ...packageReaders,
    ...typeReaders,
    ...classReaders,
    ...memberReaders,
    ...expressionReaders,
    ...callReaders,
  }),
  repair: repairScala,
  assignments: ["assignment_expression"],
};
