import type { Syntax } from "../description.js";
import { reexports, tracedSyntax } from "../labelled/symbols.js";
import { callReaders } from "./calls.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { repairSwift } from "./grammar-gaps.js";
import { memberReaders } from "./members.js";
import { outline } from "./outline.js";
import { statementReaders } from "./statements.js";
import { typeReaders } from "./types.js";

export const swiftSyntax: Syntax = {
  ...tracedSyntax(outline, {
    ...typeReaders,
    ...classReaders,
    ...memberReaders,
    ...statementReaders,
    ...expressionReaders,
    ...callReaders,
    import_declaration(node, build) {
      const module = build.import(node.child("identifier")?.first?.text ?? "", node);
      build.module.bases.push(module);
      if (node.text.includes("@_exported")) reexports(build).bases.push(module);
    },
  }),
  repair: repairSwift,
  assignments: ["assignment"],
};
