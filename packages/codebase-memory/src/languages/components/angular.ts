import { TreeWriter } from "../../syntax/tree-writer.js";
import type { Syntax } from "../description.js";
import { componentOfTemplate, readAngularTemplate } from "../templates/angular.js";

const VOCABULARY = { types: ["template"], fields: [] };

/** A file that holds a template is one function, which its component renders. */
export const angularSyntax: Syntax = {
  parse(source) {
    const writer = new TreeWriter(source, VOCABULARY, 1);
    writer.token({ type: "template", start: 0, end: source.trimEnd().length });
    return writer.tree;
  },
  layout: { template: ({ text }) => ({ text: text.replace(/<!--[^]*?-->/g, "").replace(/\s+/g, " ") }) },
  readers: {
    template(node, build) {
      const template = build.module.add(build.declare("template", "function"));
      const symbol = build.publish(template, "function", { node, isExported: true });
      symbol.header = { node, start: 0, end: 0, prefix: "template" };
      const component = componentOfTemplate(build.path);
      build.within(template, () => readAngularTemplate(node.tree.source, [0, node.end], component, build));
    },
  },
};
