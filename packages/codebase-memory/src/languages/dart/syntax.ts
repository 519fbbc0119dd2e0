import type { Syntax } from "../description.js";
import { tracedSyntax } from "../labelled/symbols.js";
import { chainReaders } from "./chains.js";
import { classReaders } from "./classes.js";
import { expressionReaders } from "./expressions.js";
import { libraryReaders } from "./libraries.js";
import { memberReaders } from "./members.js";
import { outline } from "./outline.js";
import { statementReaders } from "./statements.js";
import { typeReaders } from "./types.js";

const syntax = tracedSyntax(outline, {
  ...libraryReaders,
  ...typeReaders,
  ...classReaders,
  ...memberReaders,
  ...statementReaders,
  ...expressionReaders,
  ...chainReaders,
});

export const dartSyntax: Syntax = {
  ...syntax,
  begin(root, build) {
    build.packageName = build.path;
    syntax.begin?.(root, build);
  },
};
