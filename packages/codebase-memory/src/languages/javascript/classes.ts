import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { construct, instance, self, specialize, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readAngularBindings, readAngularDecorator } from "./angular.js";
import { readTypeParameters } from "./functions.js";
import { readMembers } from "./members.js";
import { declareNamed } from "./naming.js";
import { readTypeName } from "./types.js";

export const classReaders: Readers = {
  class_declaration: readDeclaration,
  abstract_class_declaration: readDeclaration,

  class(node, build) {
    const nameNode = node.field("name");
    const draft = build.declare(nameNode?.text ?? "", "class");
    if (nameNode)
      build.publish(draft, "class", { node, nameNode, body: node.field("body"), isExported: false });
    return readClass(node, draft, build);
  },

  interface_declaration(node, build) {
    const draft = declareNamed(node, "interface", "interface", build);
    inTypeScope(node, draft, build, () => {
      for (const base of node.child("extends_type_clause")?.children ?? []) {
        build.use("supertype", readTypeName(base, build), base);
        draft.bases.push(build.read(base));
      }
      readMembers(node.field("body"), draft, self(draft), build);
    });
  },
};

function readDeclaration(node: SyntaxNode, build: FactsBuilder): void {
  readClass(node, declareNamed(node, "class", "class", build), build);
}

export function readClass(node: SyntaxNode, draft: Draft, build: FactsBuilder): Draft {
  inTypeScope(node, draft, build, () => {
    const ownName = node.type === "class" ? node.field("name") : undefined;
    if (ownName) build.scope.bind(ownName.text, draft, "both");
    const exported = node.parent?.type === "export_statement" ? node.parent.fields("decorator") : [];
    for (const decorator of [...node.fields("decorator"), ...exported]) {
      build.read(decorator);
      readAngularDecorator(decorator, draft, build);
    }

    for (const clause of node.child("class_heritage")?.children ?? []) {
      if (clause.type === "implements_clause") readInterfaces(clause, build);
      else readSuperclass(clause, draft, build);
    }
    readMembers(node.field("body"), draft, self(draft), build);
    readAngularBindings(node.field("body"), draft, build);
  });
  return draft;
}

function readSuperclass(clause: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  // JavaScript's grammar has the expression where TypeScript's has a clause.
  const isClause = clause.type === "extends_clause";
  const written = (isClause && clause.field("value")) || clause;
  const base = build.use("supertype", build.read(written), written);
  const typeArguments = isClause ? build.readAll(clause.field("type_arguments")?.children) : [];
  draft.bases.push(construct(specialize(base, typeArguments)));
  build.scope.bind("super", base);
}

/** A class inherits no members from an interface, so the interface is not added to its bases. */
function readInterfaces(clause: SyntaxNode, build: FactsBuilder): void {
  for (const type of clause.children) {
    build.use("supertype", readTypeName(type, build), type);
    build.readInside(type.field("type_arguments"));
  }
}

function inTypeScope(node: SyntaxNode, draft: Draft, build: FactsBuilder, read: () => void): void {
  build.within(draft, () =>
    build.inScope("function", () => {
      draft.typeParameters.push(...readTypeParameters(node, build));
      build.scope.bind("this", self(draft), "type");
      build.scope.bind("(class)", instance(draft));
      read();
    }),
  );
}
