import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import { EXTERNAL, UNKNOWN, member, parameterOf, specialize, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readCallee } from "./calls.js";
import { typeArguments } from "./expressions.js";

export const jsxReaders: Readers = {
  jsx_opening_element: readElement,
  jsx_self_closing_element: readElement,
  jsx_expression: (node, build, expected) => build.read(node.first, expected),

  jsx_closing_element(node, build) {
    const name = node.field("name");
    if (!name || !isComponent(name)) return build.local(name);
    const firstSite = build.sites.length;
    build.read(name);
    for (const site of build.sites.slice(firstSite)) site.role = "close";
  },
};

/**
 * A name in lower case is the platform's own element. That name and the element's attributes can mean no symbol, so
 * they are recorded as local names are.
 */
function isComponent(name: SyntaxNode): boolean {
  return name.type === "member_expression" || /^[^a-z]/.test(name.text);
}

function readElement(node: SyntaxNode, build: FactsBuilder): void {
  const name = node.field("name");
  const component = name && isComponent(name) ? readCallee(name, build, "render") : undefined;
  if (!component) build.local(name);
  const props = component && parameterOf(specialize(component, typeArguments(node, build)), 0);

  for (const attribute of node.fields("attribute")) {
    const [key, value] = attribute.children;
    if (attribute.type !== "jsx_attribute" || !key) build.read(attribute.first?.first, props);
    else if (props) {
      const given = build.read(value, build.use("write", member(props, key.text), key));
      if (name && key.text === "value") provide(name, given, build);
    } else {
      build.local(key);
      build.read(value, key.text === "style" ? EXTERNAL : UNKNOWN);
    }
  }
}

/** A context with no written type holds what the providers in its own file give it. */
function provide(tag: SyntaxNode, value: Term, build: FactsBuilder): void {
  const { variable, isTyped } = build.scope.find(tag.text.replace(/\.Provider$/, "")) ?? {};
  const written = variable?.symbol?.header.node.field("value");
  const isContext = /\bcreateContext$/.test(written?.field("function")?.text ?? "");
  if (!variable || isTyped || !isContext || written?.field("type_arguments")) return;
  const holder = build.declare("", "object");
  holder.add(build.declare(PROTOCOL.item, "variable", value));
  variable.values.push(holder);
}
