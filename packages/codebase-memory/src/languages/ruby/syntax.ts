import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { Scope } from "../../facts/scope.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Syntax } from "../description.js";
import { withOwnVariables } from "../dynamic/variables.js";
import { blockReaders } from "./blocks.js";
import { callReaders } from "./calls.js";
import { classReaders, singletonOf } from "./classes.js";
import { contextOf, withContext, type Side } from "./context.js";
import { expressionReaders } from "./expressions.js";
import { layout } from "./layout.js";
import { declareMethod, defineAlias, readMethod } from "./methods.js";
import { codeOfTemplate } from "./templates.js";
import { variableReaders } from "./variables.js";

const definitionReaders: Readers = {
  program: (node, build) => void withOwnVariables(build, () => build.readAll(node.children)),
  method: (node, build) => readDef(node, contextOf(build).methods, build),
  alias: (node, build) => defineAlias(node, node.children, build),

  singleton_method(node, build) {
    const side = singletonOf(node.field("object"), build);
    // `private` does not apply to singleton methods, and a method of one object is not visible to the code around it.
    const helpers = side ? contextOf(build).helpers : new Scope("block", contextOf(build).helpers);
    withContext(build, { section: { modifier: "public" }, helpers }, () => readDef(node, side, build));
  },
};

function readDef(node: SyntaxNode, side: Side | undefined, build: FactsBuilder): void {
  const nameNode = node.field("name");
  const headerEnd = (node.field("parameters") ?? nameNode)?.end;
  const draft = declareMethod(
    { name: nameNode?.text ?? "", kind: "method", side, node, nameNode, headerEnd },
    build,
  );
  withOwnVariables(build, () => readMethod(draft, side, node, build));
}

export const rubySyntax: Syntax = {
  readers: {
    ...definitionReaders,
    ...classReaders,
    ...callReaders,
    ...blockReaders,
    ...variableReaders,
    ...expressionReaders,
  },
  assignments: ["operator_assignment"],
  layout,
  preprocess: (source, _, path) => (path.endsWith(".erb") ? codeOfTemplate(source) : source),
  begin({ tree: { source } }, build) {
    const runsItself = /^if (__FILE__ == \$(0|PROGRAM_NAME)|\$(0|PROGRAM_NAME) == __FILE__)/m.test(source);
    build.isEntryPoint = runsItself || source.startsWith("#!") || build.path.endsWith(".ru");
  },
};
