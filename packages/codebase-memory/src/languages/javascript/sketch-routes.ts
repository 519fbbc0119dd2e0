// React Router's routes are written as JSX, of which a sketch otherwise keeps nothing.
import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import type { Sketcher } from "../sketch/sketcher.js";

const isElement = ({ type }: SyntaxNode) => type === "jsx_element" || type === "jsx_self_closing_element";
const tagOf = (node: SyntaxNode) => node.field("open_tag") ?? node;
const nameOf = (node: SyntaxNode) => tagOf(node).field("name")?.text ?? "";

/** The value of an `element`. It stands for the innermost component, since those around it are guards and layouts. */
export function componentIn(node: SyntaxNode | undefined, sketch: Sketcher): code.Code {
  const name = node && innermostIn(node);
  return name ? code.steps([sketch.of(node), code.qualified(name.split("."))]) : sketch.of(node);
}

function innermostIn(node: SyntaxNode): string | undefined {
  if (!isElement(node) && !/^(jsx|parenthesized)_expression$/.test(node.type)) return undefined;
  const inner = node.children.flatMap((each) => innermostIn(each) ?? []).at(-1);
  return inner ?? (isElement(node) && /^[A-Z]/.test(nameOf(node)) ? nameOf(node) : undefined);
}

/** What `{on && <A />}` or `{on ? <A /> : <B />}` may show. */
function choicesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  if (/^(jsx|parenthesized)_expression$/.test(node.type)) return choicesIn(node.first);
  if (node.type === "binary_expression") return choicesIn(node.field("right"));
  if (node.type !== "ternary_expression") return [node];
  return [node.field("consequence"), node.field("alternative")].flatMap(choicesIn);
}

/** `<Route>` as a call with its props and children, and a fragment of routes as a list. */
export function routeElement(node: SyntaxNode, sketch: Sketcher): code.Code | undefined {
  const name = nameOf(node);
  const inner = node.children.filter((each) => isElement(each) || each.type === "jsx_expression");
  const children = (): code.Code => ({
    op: "list",
    items: sketch.all(node.type === "jsx_element" ? inner.flatMap(choicesIn) : []),
  });
  if (name === "") return inner.some((each) => nameOf(each) === "Route") ? children() : undefined;
  if (name !== "Route") return undefined;

  const fields = tagOf(node)
    .fields("attribute")
    .map((each): code.Field => {
      if (each.type !== "jsx_attribute") return ["", sketch.of(each.first?.first)];
      const [key, value] = [each.first?.text ?? "", each.children[1]];
      return [key, !value ? code.TRUE : key === "element" ? componentIn(value, sketch) : sketch.of(value)];
    });
  // Before version 6, a route's child may be its page.
  const page = inner.find((each) => isElement(each) && nameOf(each) !== "Route" && nameOf(each) !== "");
  if (page) fields.unshift(["element", componentIn(page, sketch)]);
  else if (node.type === "jsx_element") fields.push(["children", children()]);
  return code.call(code.name(name), [{ op: "record", fields }], node.line);
}
