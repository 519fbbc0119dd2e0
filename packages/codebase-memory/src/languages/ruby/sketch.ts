import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import * as rule from "../sketch/rules.js";
import type { Rule, Rules, Sketcher } from "../sketch/sketcher.js";

function blockOf(node: SyntaxNode, sketch: Sketcher): code.Code {
  const parameters = (node.field("parameters")?.children ?? []).map((each) => ({ target: sketch.of(each) }));
  return sketch.function(node, { parameters, body: sketch.field(node, "body") });
}

function fieldOf(pair: SyntaxNode, sketch: Sketcher): code.Field {
  const key = sketch.field(pair, "key");
  return key.op === "text" ? [key.text, targetOf(pair.field("value"), sketch)] : ["", code.UNKNOWN];
}

/** After a path such as `"/reset_password" =>`, any string looks like a secret, but `login#reset` names an action. */
function targetOf(node: SyntaxNode | undefined, sketch: Sketcher): code.Code {
  const action = /^["']([a-z_/]+\d?(?:\/[a-z_]+)*#[a-z_]+\d?[a-z_]*)["']$/.exec(node?.text ?? "")?.[1];
  return action ? code.text(action) : sketch.of(node);
}

/** A block is passed as the last argument. A pair such as `"path" => "to"` is passed as `"path", to: "to"`. */
const calling: Rule = (node, sketch) => {
  const [receiver, method] = [node.field("receiver"), node.field("method")?.text];
  // Applications and engines have many names, and all draw their routes alike.
  const owner =
    method === "draw" && receiver?.field("method")?.text === "routes"
      ? receiver.field("receiver")
      : undefined;
  const call = owner
    ? code.call(code.name("routes.draw"), [sketch.of(owner)], node.line)
    : code.call(receiver ? code.member(sketch.of(receiver), method) : code.name(method), [], node.line);

  for (const part of node.field("arguments")?.children ?? []) {
    const isTarget = call.args.length === 0 && part.has("=>") && part.first?.type !== "simple_symbol";
    if (isTarget) call.args.push(sketch.field(part, "key"));
    if (isTarget) call.named.push(["to", targetOf(part.field("value"), sketch)]);
    else if (part.type === "pair") call.named.push(fieldOf(part, sketch));
    else call.args.push(sketch.of(part));
  }
  const block = node.field("block");
  if (block) call.args.push(blockOf(block, sketch));
  return call;
};

const ENTRY_TEST = /^\(?__FILE__ ?== ?\$(0|PROGRAM_NAME)\)?$/;

export const rules: Rules = {
  ...rule.forAll("body_statement block_body then else", rule.sequence),
  ...rule.forAll("identifier constant", rule.named),
  ...rule.forAll("interpolation parenthesized_statements", rule.inner),
  ...rule.forAll("array string_array symbol_array", rule.listed),
  ...rule.forAll("string bare_string bare_symbol delimited_symbol", (node, sketch) =>
    sketch.template(node, ["string_content"]),
  ),
  ...rule.forAll("simple_symbol hash_key_symbol", (node, sketch) =>
    sketch.literal(node.text.replace(/^:/, "")),
  ),
  ...rule.forAll("if unless elsif conditional", rule.conditional("consequence", ENTRY_TEST)),
  ...rule.forAll("if_modifier unless_modifier", rule.conditional("body", ENTRY_TEST)),
  ...rule.forAll("nil false", () => code.ABSENT),
  program: (node, sketch) =>
    code.define(sketch.function(node, { name: code.FILE_BODY, body: rule.sequence(node, sketch) })),
  true: () => code.TRUE,
  call: calling,
  binary: rule.binary(),
  assignment: rule.assignment(),
  when: rule.mayRun,
  element_reference: (node, sketch) => ({
    op: "member",
    of: sketch.of(node.first),
    key: rule.last(node, sketch),
  }),
  scope_resolution: (node) => code.qualified(node.text.split("::").filter(Boolean)),
  hash: (node, sketch) => ({ op: "record", fields: node.children.map((pair) => fieldOf(pair, sketch)) }),
  lambda: (node, sketch) => sketch.function(node, {}),
};
