import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { item, member, parameterOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { partsOf } from "../labelled/symbols.js";
import { bindLocal } from "../nominal/names.js";
import { isType } from "./types.js";

/**
 * Reads a pattern that is matched against `subject`. The grammar does not always give a pattern a node, so this takes
 * its parts. With `binds`, a `let` or a `var` around it makes each name in it a new variable.
 */
export function readPattern(
  parts: readonly SyntaxNode[],
  subject: Term,
  binds: boolean,
  build: FactsBuilder,
): void {
  const isBinding = binds || parts.some(({ type }) => type === "value_binding_pattern");
  const written = parts.find(isType);
  const patterns = parts.filter(({ type }) => type === "pattern");
  const readEach = (typeAt: (position: number) => Term) => {
    for (const [at, each] of patterns.entries()) readPattern(partsOf(each), typeAt(at), isBinding, build);
  };
  const has = (token: string) => parts.some(({ type }) => type === token);
  const name = parts.find(({ type }) => type === "simple_identifier");

  if (name && has(".")) {
    const owner = written && written.start < name.start ? build.read(written) : subject;
    build.use("read", member(owner, name.text), name);
    readEach((at) => parameterOf(member(owner, methodKey(name.text)), at));
  } else if (has("(")) readEach((at) => (patterns.length > 1 ? item(subject, at) : subject));
  else {
    const type = written ? build.read(written) : subject;
    readEach(() => type);
    if (name && (isBinding || name.role === "bound_identifier")) bindLocal(name, type, build);
    else
      for (const part of parts)
        if (part === name || part.type.endsWith("_expression")) build.read(part, type);
  }
}
