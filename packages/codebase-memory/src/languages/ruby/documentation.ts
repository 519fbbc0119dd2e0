import type { FactsBuilder } from "../../facts/builder.js";
import { commentAbove } from "../../facts/documentation.js";
import { UNKNOWN, first, instance, tuple, union, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { constantNamed, isConstantPath } from "./constants.js";
import { receivers } from "./context.js";

export function documentationOf(statement: SyntaxNode): string {
  // The grammar puts the comments above a body's first statement outside the body.
  const { parent } = statement;
  const opensBody = parent?.type === "body_statement" && parent.start === statement.start;
  return commentAbove(opensBody ? parent : statement);
}

const YARD_TAG = /^[# \t]*@(param|return) +(?:(\w+) +)?\[([^\]\n]{1,200})\](?: +(\w+))?/gm;

/** The types that YARD's tags give, by the name of each parameter. The result's type is under `return`. */
export function documentedTypes(documentation: string, build: FactsBuilder): Map<string, Term> {
  const tags = documentation.includes("@") ? [...documentation.matchAll(YARD_TAG)] : [];
  return new Map(
    tags.map(([, tag, nameBefore, list = "", nameAfter = ""]) => [
      tag === "return" ? tag : (nameBefore ?? nameAfter),
      typesIn(list, build),
    ]),
  );
}

function typesIn(list: string, build: FactsBuilder): Term {
  const types = (list.match(/[^\s,<{(]+(?:<[^>]*>+|\{[^}]*\}+|\([^)]*\)+)?/g) ?? []).map((text) => {
    const elements = /^(?:Array|Enumerable|Set)<(.*)>$/.exec(text)?.[1];
    if (elements !== undefined) return tuple([typesIn(elements, build)]);
    if (text === "self") return first(...receivers(build));
    return isConstantPath(text) && text !== "Object" ? instance(constantNamed(text, build)) : UNKNOWN;
  });
  return union(types.filter((type) => type !== UNKNOWN));
}
