import type { FactsBuilder } from "../../facts/builder.js";
import { instance, member, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { folderOf, joinPath } from "../paths.js";
import { offerName, readAngularTemplate, type Offer } from "../templates/angular.js";
import { propertyName, stringValue } from "./naming.js";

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
      for (const selector of text.split(",")) {
        const attribute = /\[(\w+)\]/.exec(selector)?.[1];
        offer(attribute ? "attribute" : "element", attribute ?? selector.trim());
      }
    }
  }
}
