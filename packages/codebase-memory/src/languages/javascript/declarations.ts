import type { FactsBuilder, Readers, SymbolOptions } from "../../facts/builder.js";
import type { Scope } from "../../facts/scope.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { instance, union, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readClass } from "./classes.js";
import { isRecordType, keepOuterNames, publishField } from "./fields.js";
import {
  isFunctionExpression,
  isWrappedFunction,
  namesFunction,
  readFunction,
  readTypeParameters,
} from "./functions.js";
import { declareNamed, introduce, offer, propertyName, stringValue, withModifiers } from "./naming.js";
import { literalType } from "./narrowing.js";
import { bindLocal, destructure } from "./patterns.js";

export const declarationReaders: Readers = {
  lexical_declaration: (node, build) => readVariables(node, build.scope, build),
  variable_declaration: (node, build) => readVariables(node, build.scope.outermostBlock, build),

  type_alias_declaration(node, build) {
    const draft = declareNamed(node, "typeAlias", "type", build);
    const value = node.field("value");
    if (draft.symbol && value?.type === "object_type") draft.symbol.header.end = value.start;
    build.within(draft, () =>
      build.inScope("function", () => {
        draft.typeParameters.push(...readTypeParameters(node, build));
        draft.values.push(build.read(value));
      }),
    );
  },

  enum_declaration(node, build) {
    const draft = declareNamed(node, "object", "enum", build);
    build.within(draft, () =>
      build.inScope("block", () => readEnumMembers(node.field("body"), draft, build)),
    );
  },

  internal_module: readNamespace,
  module: readNamespace,
};

function readEnumMembers(body: SyntaxNode | undefined, owner: Draft, build: FactsBuilder): void {
  for (const node of body?.children ?? []) {
    const nameNode = node.field("name") ?? node;
    const name = propertyName(nameNode);
    const value = node.field("value");
    if (name !== undefined) {
      const draft = owner.add(
        build.declare(name, "variable", literalType(stringValue(value) ?? `${owner.name}.${name}`)),
      );
      publishField(draft, "constant", build, { node, nameNode, body: value });
      build.scope.bind(name, draft);
    }
    build.read(value);
  }
}

function readNamespace(node: SyntaxNode, build: FactsBuilder): void {
  const nameNode = node.field("name");
  const body = node.field("body");
  const statement = withModifiers(node);
  const isExported = statement.type === "export_statement";

  // `declare module "x"` adds to some other module, so its name binds nothing here.
  const names = nameNode?.type === "string" ? [] : (nameNode?.text.split(".") ?? []);
  const enter = (depth: number): void => {
    const name = names[depth];
    if (name === undefined) return build.inScope("function", () => build.readInside(body));
    const draft = build.declare(name.trim(), "object");
    build.publish(draft, "namespace", { node, nameNode, body, extent: [statement], isExported });
    introduce(draft, statement, build);
    build.within(draft, () => enter(depth + 1));
  };
  if (names.length > 0) enter(0);
  else build.within(build.declare("", "object"), () => enter(0));
}

function readVariables(node: SyntaxNode, scope: Scope, build: FactsBuilder): void {
  const statement = withModifiers(node);
  const keyword = node.field("kind")?.text ?? "var";
  const declarators = node.children.filter((child) => child.type === "variable_declarator");

  for (const declarator of declarators) {
    const extent = declarators.length === 1 ? [statement] : [declarator];
    readDeclarator({ declarator, statement, keyword, extent, scope }, build);
  }
}

interface Declarator {
  declarator: SyntaxNode;
  statement: SyntaxNode;
  keyword: string;
  extent: SyntaxNode[];
  scope: Scope;
}

function readDeclarator(place: Declarator, build: FactsBuilder): void {
  const { declarator, statement, keyword, scope } = place;
  const pattern = declarator.field("name");
  const annotation = declarator.field("type");
  const value = declarator.field("value");
  const isTopLevel = build.body === undefined && scope.kind !== "block";
  const plainKind = keyword === "const" ? "constant" : "variable";

  const readValue = (): Term => {
    const declared = build.read(annotation);
    const initial = build.read(value, declared);
    if (!annotation) return initial;
    // A record's type does not say which keys it has, but its literal does.
    return isTopLevel && isRecordType(annotation) && initial.op === "declared"
      ? union([declared, initial])
      : declared;
  };

  if (pattern?.type === "identifier" && (isFunctionExpression(value) || value?.type === "class")) {
    const role = value.type === "class" ? "class" : "function";
    const draft = declareVariable(
      pattern,
      annotation ? "variable" : role,
      role,
      value.field("body"),
      place,
      build,
    );
    if (annotation) draft.values.push(build.within(draft, readValue));
    else if (role === "class") readClass(value, draft, build);
    else readFunction(value, draft, build, { receiver: instance(draft) });
  } else if (pattern?.type === "identifier" && isTopLevel && !isImport(value)) {
    const draft = declareVariable(pattern, "variable", plainKind, value, place, build);
    draft.forwardsCalls = keyword === "const" && !annotation && namesFunction(value);
    draft.values.push(build.within(draft, readValue));
  } else if (pattern?.type === "identifier" && isWrappedFunction(value)) {
    const draft = declareVariable(pattern, "variable", "function", value, place, build);
    keepOuterNames(draft);
    draft.values.push(build.within(draft, readValue));
  } else {
    destructure(pattern, readValue(), build, (name, part) => {
      if (isImport(value)) {
        if (name.index === pattern?.index && part.op === "import") build.use("import", part, name);
        const alias = build.declare(name.text, "alias", part);
        scope.bind(name.text, alias, "both");
        offer(alias, statement, build);
      } else if (statement.type === "export_statement") {
        const draft = declareVariable(name, "variable", plainKind, value, place, build);
        draft.values.push(part);
        draft.forwardsCalls = keyword === "const" && !annotation;
      } else bindLocal(name, part, build, scope).isTyped = annotation !== undefined;
    });
  }
}

function declareVariable(
  nameNode: SyntaxNode,
  role: Draft["role"],
  kind: SymbolKind,
  body: SymbolOptions["body"],
  { declarator, statement, keyword, extent, scope }: Declarator,
  build: FactsBuilder,
): Draft {
  const draft = build.declare(nameNode.text, role);
  const isExported = statement.type === "export_statement";
  const symbol = build.publish(draft, kind, { node: declarator, nameNode, body, extent, isExported });
  symbol.header.prefix = `${keyword} `;
  symbol.context = `${isExported ? "export " : ""}${keyword}`;

  const binding = scope.bind(draft.name, draft, role === "class" ? "both" : "value");
  binding.isTyped = declarator.field("type") !== undefined;
  binding.variable = draft;
  offer(draft, statement, build);
  return draft;
}

/** Whether a value is `require("x")` or `await import("x")`, or a member of one. */
function isImport(node: SyntaxNode | undefined): boolean {
  switch (node?.type) {
    case "call_expression":
      return ["require", "import"].includes(node.field("function")?.text ?? "");
    case "member_expression":
    case "await_expression":
    case "parenthesized_expression":
      return isImport(node.first);
    default:
      return false;
  }
}
