import type { SyntaxNode } from "../../../syntax/tree.js";
import type { Definition, Outline } from "../description.js";
import { bare, childrenOf } from "../select.js";

/** A block's symbol has the name by which other blocks refer to it. */
const BLOCKS = new Map<string, { kind: Definition["kind"]; prefix?: string }>([
  ["resource", { kind: "struct" }],
  ["data", { kind: "struct", prefix: "data" }],
  ["ephemeral", { kind: "struct", prefix: "ephemeral" }],
  ["provider", { kind: "struct", prefix: "provider" }],
  ["module", { kind: "namespace", prefix: "module" }],
  ["variable", { kind: "variable", prefix: "var" }],
  ["output", { kind: "constant", prefix: "output" }],
]);

function readBlock(block: SyntaxNode): Definition | undefined {
  const known = block.parent?.parent?.index === 0 ? BLOCKS.get(block.first?.text ?? "") : undefined;
  if (!known) return undefined;
  const labels = block.children
    .slice(1)
    .filter(({ type }) => type === "string_lit" || type === "identifier")
    .map(bare);
  const name = labels.pop();
  const settings = childrenOf(block.child("body"), "attribute");
  return {
    kind: known.kind,
    name,
    owner: [known.prefix, labels[0]?.text].filter(Boolean).join("."),
    body: block.child("block_start"),
    documentation: settings.find(({ first }) => first?.text === "description")?.child("expression"),
  };
}

/** The block's name is the second part of `var.region` and `aws_instance.web.id`, and the third of `data.aws_ami.base`. */
function referenceOf(start: SyntaxNode): SyntaxNode | undefined {
  const second = start.next;
  const step = second && start.text === "data" ? second.next : second;
  return step?.type === "get_attr" ? step.first : undefined;
}

export const outline: Outline = {
  definitions: {
    block: readBlock,
    attribute: (node) =>
      node.parent?.parent?.first?.text === "locals"
        ? { kind: "constant", name: node.first, owner: "local", body: node.child("expression") }
        : undefined,
  },
  calls: { variable_expr: referenceOf },
  strings: ["string_lit", "quoted_template", "heredoc_template"],
};
