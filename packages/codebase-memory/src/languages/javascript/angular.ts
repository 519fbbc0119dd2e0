import type { FactsBuilder } from "../../facts/builder.js";
import { instance, member, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { folderOf, joinPath } from "../paths.js";
import {
  bindingKey,
  offerName,
  readAngularExpression,
  readAngularTemplate,
  type Offer,
} from "../templates/angular.js";
import { propertyName, stringValue } from "./naming.js";

/** One element, one attribute, or both. Any other selector has conditions that templates are not checked for. */
const PLAIN_SELECTOR = /^([\w-]+)?(\[[\w-]+\])?$/;
const BINDS = /^(?:Input|Output|(?:input|model)(?:\.required)?|output|outputFromObservable)$/;

/** Ties a class to its template, and offers it to other templates under the names that its decorator gives. */
export function readAngularDecorator(decorator: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  const call = decorator.first;
  const kind = call?.field("function")?.text ?? "";
  if (!/^(Component|Directive|Pipe)$/.test(kind) || !decorator.tree.source.includes("@angular/core")) return;
  const offer = (as: Offer, name: string) => build.share(build.declare(offerName(as, name), "alias", draft));

  for (const pair of call?.field("arguments")?.first?.children ?? []) {
    const [key, value] = [pair.field("key"), pair.field("value")];
    if (!key || !value) continue;
    const [name, text] = [propertyName(key), stringValue(value) ?? ""];
    if (name === "template" && value.type.endsWith("string"))
      readAngularTemplate(value.tree.source, [value.start + 1, value.end - 1], instance(draft), build);
    else if (name === "templateUrl" && text) {
      offer("template", joinPath(folderOf(build.path), text));
      const template = member(build.import(text.startsWith(".") ? text : `./${text}`, value), "template");
      build.useAt("render", template, key.start);
    } else if (name === "name" && kind === "Pipe") offer("pipe", text);
    else if (name === "selector") {
      for (const selector of text.split(",").map((each) => each.trim()))
        if (selector && PLAIN_SELECTOR.test(selector))
          offer(selector.endsWith("]") ? "attribute" : "element", selector);
    } else if (name === "inputs" || name === "outputs") {
      for (const entry of value.children) {
        const [own, alias] = stringValue(entry)?.split(/\s*:\s*/) ?? [
          optionOf(entry, "name"),
          optionOf(entry, "alias"),
        ];
        if (own) offerBinding(own, alias, draft, build);
      }
    } else if (name === "host") {
      for (const entry of value.children) {
        const code = entry.field("value");
        if (code?.type.endsWith("string") && /^[[(]/.test(stringValue(entry.field("key")) ?? ""))
          readAngularExpression(code.tree.source, [code.start + 1, code.end - 1], instance(draft), build);
      }
    }
  }
}

/** Lets templates bind a class's inputs and outputs. An attribute that is named like any other member is plain HTML. */
export function readAngularBindings(body: SyntaxNode | undefined, draft: Draft, build: FactsBuilder): void {
  if (!body?.tree.source.includes("@angular/core")) return;
  let decorators: SyntaxNode[] = [];
  for (const node of body.children) {
    // A setter's decorators stand before it, and a field's within it.
    if (node.type === "decorator") decorators.push(node);
    const own = propertyName(node.field("name"));
    if (own === undefined) continue;
    const calls = [
      ...[...decorators, ...node.fields("decorator")].map(({ first }) => first),
      node.field("value"),
    ];
    decorators = [];
    const call = calls.find((each) => BINDS.test(each?.field("function")?.text ?? ""));
    if (!call) continue;
    const last = call.field("arguments")?.children.at(-1);
    const alias = call.parent?.type === "decorator" ? stringValue(last) : undefined;
    offerBinding(own, alias ?? optionOf(last, "alias"), draft, build);
  }
}

function offerBinding(own: string, alias: string | undefined, draft: Draft, build: FactsBuilder): void {
  draft.add(build.declare(bindingKey(alias ?? own), "alias", member(instance(draft), own)));
}

function optionOf(options: SyntaxNode | undefined, name: string): string | undefined {
  return stringValue(
    options?.children.find((each) => propertyName(each.field("key")) === name)?.field("value"),
  );
}
