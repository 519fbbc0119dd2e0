import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { first, member, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { local, nonLocal } from "../nominal/names.js";

export const switchReaders: Readers = {
  switch_expression(node, build) {
    const subject = build.read(node.field("condition"));
    build.inScope("block", () => {
      for (const branch of node.field("body")?.children ?? []) {
        // The old form's branches share one scope, and each arrow has its own.
        if (branch.type === "switch_rule") build.inScope("block", () => readBranch(branch, subject, build));
        else readBranch(branch, subject, build);
      }
    });
  },
};

/** A label names a constant of the subject's enum without a qualifier, or else any constant that is in scope. */
function readBranch(branch: SyntaxNode, subject: Term, build: FactsBuilder): void {
  for (const part of branch.children) {
    for (const each of part.type === "switch_label" ? part.children : [part]) {
      if (each.type !== "identifier" || local(each.text, build)) build.read(each);
      else build.use("read", first(member(subject, each.text), nonLocal(each, build)), each);
    }
  }
}
