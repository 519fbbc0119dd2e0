import type { FactsBuilder, Reader } from "../../facts/builder.js";
import { Scope, type NameUse } from "../../facts/scope.js";
import { member, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Syntax } from "../description.js";
import { javascriptSyntax } from "../javascript/syntax.js";
import { embeddedScripts, partsOf } from "./scripts.js";
import { pascalCase, usesIn, type Snippet } from "./template.js";

export interface Template {
  snippets(markup: string): Snippet[];
  /** What a name in the template stands for, given how to look one up in the script. */
  meaning(name: string, inScript: (name: string) => Term): Term;
}

/** A file of JavaScript or TypeScript among markup. The file as a whole is a class, and its default export. */
export function componentSyntax(template: Template): Syntax {
  return {
    ...javascriptSyntax,
    readers: { ...javascriptSyntax.readers, export_statement: readExport },
    hidesText: true,
    embedded: embeddedScripts,
    begin: (root, build) => readTemplate(root, template, declareComponent(root, build), build),
  };
}

function declareComponent(root: SyntaxNode, build: FactsBuilder): Draft {
  const component = build.declare(componentName(build.path), "class");
  const symbol = build.publish(component, "class", { node: root, isExported: true });
  symbol.header = { node: root, start: 0, end: 0, prefix: `component ${component.name}` };
  symbol.documentation = /<!--\s*@component\b([^]*?)-->|$/.exec(root.tree.source.slice(0, 20_000))?.[1] ?? "";
  build.module.add(build.declare("default", "alias", component));
  return component;
}

function componentName(path: string): string {
  const [name = "", folder] = path
    .replace(/\.\w+$/, "")
    .split("/")
    .reverse();
  return pascalCase(name === "index" ? (folder ?? name) : name);
}

/** `export default { … }` gives the component its options, and is no symbol of its own. */
const readExport: Reader = (node, build, expected) => {
  const component = build.module.member("default")?.values[0];
  const options = node.has("default") ? node.field("value") : undefined;
  if (options && component?.op === "declared") {
    component.bases.push(build.within(component, () => build.read(options)));
    return;
  }
  if (node.has("default")) build.module.withdraw("default");
  return javascriptSyntax.readers["export_statement"]?.(node, build, expected);
};

function readTemplate(root: SyntaxNode, template: Template, component: Draft, build: FactsBuilder): void {
  // Like a function, a template runs after all of the script, wherever it stands.
  const scope = new Scope("function", build.moduleScope);
  const inScript = (name: string): NameUse => ({
    op: "name",
    name,
    space: "value",
    scope,
    position: Infinity,
  });
  const enclosing = component.symbol?.slot ?? 0;

  for (const snippet of template.snippets(partsOf(root.tree.source).markup)) {
    for (const { path, start, lastStart, role } of usesIn(snippet)) {
      const [name = "", ...members] = path;
      const subject = template.meaning(name, inScript);
      const target = members.reduce<Term>(member, subject);
      build.sites.push({ role, target, position: lastStart, enclosing });
      if (members.length > 0) build.sites.push({ role: "read", target: subject, position: start, enclosing });
    }
  }
}
