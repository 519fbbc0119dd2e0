// The languages of the JVM share packages, and a file's unit is the package that it declares.
import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { builtin, first, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { extensionKey, foreignType } from "../nominal/names.js";
import { splitQualifiedName } from "../nominal/qualified-names.js";
import { MAX_QUOTED_NAME, isSecret, useIfFound } from "../quoted-names.js";

const QUOTED_CLASS = /^"((?:[a-z_]\w*\.)+[A-Z]\w*(?:(?:\.|\\?\$)[A-Z]\w*)*)"$/;

/**
 * Makes the readers of qualified names and imports. A name that `standardPackages` matches is first looked up in the
 * prelude.
 */
export function nameReaders(standardPackages: RegExp) {
  /**
   * Returns what a qualified name such as `a.b.Type.member` refers to. `key` turns its last part into a member's key.
   */
  function qualified(
    name: string,
    node: SyntaxNode,
    build: FactsBuilder,
    { isTentative = true, key = (last: string) => last } = {},
  ): Term {
    const { inside } = splitQualifiedName(name);
    const keys = inside.map((part, position) => (position === inside.length - 1 ? key(part) : part));
    const found = keys
      .filter((part) => part !== "*")
      .reduce(member, build.import(name, node, { isTentative }));
    return standardPackages.test(name)
      ? first(keys.slice(1).reduce(member, builtin(keys[0] ?? "")), found)
      : found;
  }

  /** An import does not say whether it names a type, a field or a function, so it is bound as each of them. */
  function readImport(
    name: string,
    alias: string | undefined,
    node: SyntaxNode,
    nameNode: SyntaxNode | undefined,
    build: FactsBuilder,
  ): void {
    const target = (key?: (last: string) => string) =>
      qualified(name, node, build, { isTentative: false, key });
    if (name.endsWith(".*")) {
      build.module.bases.push(target());
      return;
    }
    const localName = alias ?? name.slice(name.lastIndexOf(".") + 1);
    const meanings = [(last: string) => last, methodKey, extensionKey].map((key) => {
      const meaning = target(key);
      build.scope.bind(key(localName), meaning, "both");
      return meaning;
    });
    if (nameNode) build.use("import", first(...meanings), nameNode);
  }

  /** Reads a string, which may name a class with its package, as `Class.forName` takes it. */
  function readQuotedClass(node: SyntaxNode, build: FactsBuilder): Term {
    const [, name] = (node.end - node.start < MAX_QUOTED_NAME && QUOTED_CLASS.exec(node.text)) || [];
    if (name && !isSecret(node)) {
      const position = node.start + 1 + name.search(/\w+$/);
      useIfFound("read", qualified(name.replace(/\\?\$/g, "."), node, build), position, build);
    }
    return foreignType("String");
  }

  return { qualified, readImport, readQuotedClass };
}

/** Whether an expression spells a type with its package, as `java.util.List` does. */
export function isQualifiedType(text: string): boolean {
  return text.length < 200 && /^(?:[a-z_]\w*\.)+[A-Z]\w*$/.test(text);
}

export function withoutSpaces(node: SyntaxNode | undefined): string {
  return node?.text.replace(/[\s`]/g, "") ?? "";
}
