// The patterns of a `match` statement.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { UNKNOWN, instance, member, union, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { rebind } from "./binding.js";

export const patternReaders: Readers = {
  match_statement(node, build) {
    const subjects = node.fields("subject");
    const values = build.readAll(subjects);
    const only = subjects.length === 1 ? subjects[0] : undefined;

    for (const clause of node.field("body")?.children ?? []) {
      build.inBlock(clause, () => {
        for (const part of clause.children) {
          if (part.type !== "case_pattern") build.read(part);
          else {
            const matched = readPattern(part, (only && values[0]) ?? UNKNOWN, build);
            if (only?.type === "identifier" && matched !== UNKNOWN)
              build.narrow(only.text, matched, part.end, clause.end);
          }
        }
      });
    }
  },
};

/** Returns the type that the pattern shows `subject` to have. */
function readPattern(node: SyntaxNode, subject: Term, build: FactsBuilder): Term {
  const [head, ...rest] = node.children;
  if (!head) return UNKNOWN;
  const readEach = (parts: SyntaxNode[], value: Term) => parts.map((part) => readPattern(part, value, build));

  switch (node.type) {
    case "case_pattern":
    case "union_pattern":
      return union(readEach(node.children, subject));
    case "as_pattern": {
      const matched = readPattern(head, subject, build);
      if (rest[0]) capture(rest[0], matched === UNKNOWN ? subject : matched, build);
      return matched;
    }
    case "class_pattern": {
      const matched = instance(readDotted(head, build));
      for (const argument of rest) {
        const [name, ...inner] = argument.first?.type === "keyword_pattern" ? argument.first.children : [];
        if (name) readEach(inner, build.use("read", member(matched, name.text), name));
        else readPattern(argument, UNKNOWN, build);
      }
      return matched;
    }
    case "keyword_pattern":
      build.use("read", member(UNKNOWN, head.text), head);
      readEach(rest, UNKNOWN);
      return UNKNOWN;
    case "splat_pattern":
      return capture(head, UNKNOWN, build);
    case "dotted_name":
      // A name alone captures the subject, and a name with a dot is a value to compare it with.
      if (rest.length === 0) return capture(head, subject, build);
      readDotted(node, build);
      return UNKNOWN;
    default:
      readEach(node.children, UNKNOWN);
      return UNKNOWN;
  }
}

function capture(name: SyntaxNode, value: Term, build: FactsBuilder): Term {
  build.local(name);
  rebind(name.text, value, name.end, build);
  return UNKNOWN;
}

function readDotted(node: SyntaxNode, build: FactsBuilder): Term {
  const [head, ...rest] = node.children;
  return rest.reduce((owner, name) => build.use("read", member(owner, name.text), name), build.read(head));
}
