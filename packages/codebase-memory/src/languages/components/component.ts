import type { FactsBuilder, Reader } from "../../facts/builder.js";
import { Scope, type NameUse } from "../../facts/scope.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Syntax } from "../description.js";
import { javascriptSyntax } from "../javascript/syntax.js";
import { embeddedScripts, partsOf } from "./scripts.js";
import { pascalCase, type Scan } from "../templates/template.js";
import { PROPS, TemplateReader } from "../templates/template-reader.js";

export interface Template {
  scan(markup: string): Scan;
  /** The function with which a script declares the component's props. */
  declaresProps: string;
  /** What a name in the template stands for, given how to look one up in the script. */
  meaning(name: string, inScript: (name: string) => NameUse, props: Term): Term;
}

/** A file of JavaScript or TypeScript among markup. The file as a whole is a class, and its default export. */
export function componentSyntax(template: Template): Syntax {
  return {
    ...javascriptSyntax,
    readers: {
      ...javascriptSyntax.readers,
      export_statement: readExport,
      call_expression: propsReader(template.declaresProps),
    },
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

export function componentName(path: string): string {
  const [name = "", folder] = path
    .replace(/\.\w+$/, "")
    .split("/")
    .reverse();
  return pascalCase(name === "index" ? (folder ?? name) : name);
}

function componentOf(build: FactsBuilder): Draft | undefined {
  const component = build.module.member("default")?.values[0];
  return component?.op === "declared" ? component : undefined;
}

/** `export default { … }` gives the component its options, and is not a symbol itself. */
const readExport: Reader = (node, build, expected) => {
  const component = componentOf(build);
  const options = node.has("default") ? node.field("value") : undefined;
  if (options && component) {
    component.bases.push(build.within(component, () => build.read(options)));
    return;
  }
  if (node.has("default")) build.module.withdraw("default");
  return javascriptSyntax.readers["export_statement"]?.(node, build, expected);
};

/** The call that declares a component's props has their type as its result, or as its variable's annotation. */
function propsReader(declarer: string): Reader {
  return (node, build, expected) => {
    const read = () => javascriptSyntax.readers["call_expression"]?.(node, build, expected);
    const component = node.field("function")?.text === declarer ? componentOf(build) : undefined;
    if (!component) return read();
    // The fields of an inline type are named under the component.
    const { owner } = build;
    build.owner = component.symbol;
    const result = read();
    build.owner = owner;
    component.member(PROPS)?.values.push(node.field("type_arguments") && result ? result : expected);
    return result;
  };
}

function readTemplate(root: SyntaxNode, template: Template, component: Draft, build: FactsBuilder): void {
  // A template runs after the whole script, wherever it is in the file, so its scope is like a function's.
  const scope = new Scope("function", build.moduleScope);
  const inScript = (name: string): NameUse => ({
    op: "name",
    name,
    space: "value",
    scope,
    position: Infinity,
  });
  const props = component.add(build.declare(PROPS, "variable"));
  const reader = new TemplateReader(build, (name) => template.meaning(name, inScript, props));
  build.within(component, () => reader.read(template.scan(partsOf(root.tree.source).markup)));
}
