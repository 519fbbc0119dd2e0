// A Razor file is translated into the class that the compiler makes of it: its directives, one method with the code
// of its markup, and the members of its `@code` blocks.
import { UNKNOWN, first, instance, member } from "../../facts/terms.js";
import { Hasher } from "../../syntax/hasher.js";
import { Translation } from "../../syntax/translation.js";
import type { Syntax } from "../description.js";
import { readConstruction } from "../nominal/calls.js";
import { fileNameOf } from "../paths.js";
import { enterRazorFile } from "./namespaces.js";
import { RazorScanner, type Directive } from "./razor-scanner.js";
import { csharpSyntax } from "./syntax.js";
import { readTypeName } from "./types.js";

const GIVES_IMPORTS = /(^|\/)_(View)?Imports\.\w+$/;

/** A component is named after its file, and a view after its folders too: `Views_Cart_Index`. */
function className(path: string): string {
  const inViews = /(?:^|\/)((?:Areas|Views|Pages)\/.*)\.cshtml$/i.exec(path)?.[1];
  const name = inViews ?? fileNameOf(path).replace(/\.\w+$/, "");
  return name.replace(/[^\p{L}\d_]/gu, "_").replace(/^(?=\d|$)/, "_");
}

function translate(source: string, path: string): Translation {
  const isComponent = /\.razor$/i.test(path);
  const { directives, markup, members, textOfMarkup } = new RazorScanner(source, isComponent).scan();
  const out = new Translation(source);
  const write = (names: string[], before: (at: number) => string, after: string) => {
    const chosen = directives.filter(({ name }: Directive) => names.includes(name));
    for (const [at, { start, end }] of chosen.entries())
      out.add(before(at), start).copy(start, end).add(after);
    return chosen.length;
  };

  const isForFolder = GIVES_IMPORTS.test(path);
  write(["using"], () => (isForFolder ? "global using " : "using "), ";\n");
  if (isForFolder) {
    // The files of the folder get the injected members, and those of the base class, as if they were static.
    const holder = path.replace(/[^\p{L}\d_]|^(?=\d)/gu, "_");
    write(["inherits"], () => "global using static ", ";\n");
    if (!directives.some(({ name }) => name === "inject")) return out;
    out.add(`global using static ${holder};\npublic static class ${holder} {\n`, 0);
    write(["inject"], () => "public static ", " { get; set; }\n");
    return out.add("}", source.trimEnd().length - 1);
  }

  write(["namespace"], () => "namespace ", ";\n");
  // A layout is a type, and a page is something that the framework finds.
  write(["layout"], () => "[Layout(typeof(", "))] ");
  write(["page"], () => "[Route(", ")] ");
  write(["attribute"], () => "", " ");
  out.add(`public class ${className(path)}`, 0);
  if (write(["typeparam"], (at) => (at === 0 ? "<" : ","), "") > 0) out.add(">");
  write(["inherits", "implements"], (at) => (at === 0 ? " : " : ", "), "");
  out.add(" {\n", 0);
  write(["model"], () => "", " Model { get; }\n");
  write(["inject"], () => "", " { get; set; }\n");

  // The HTML that is left out must still count in the fingerprint.
  const digest = new Hasher().text(textOfMarkup.replace(/\s+/g, " ").trim()).hex;
  const start = Math.max(0, ...markup.origins.slice(0, 1).map((origin) => Math.max(origin, ~origin)));
  out.add(`override void ${isComponent ? "BuildRenderTree" : "ExecuteAsync"}() { _ = "${digest}";\n`, start);
  return out
    .append(markup.add("\n}\n"))
    .append(members)
    .add("\n}", source.trimEnd().length - 1);
}

/** Razor gives these names a value whose type the file does not show. Undeclared, they would count as a dependency's. */
const UNTYPED = ["context", "Model", "ViewBag", "ViewData", "TempData"];

export const razorSyntax: Syntax = {
  ...csharpSyntax,
  translate,
  salvage: undefined,
  begin(root, build) {
    enterRazorFile(root, build);
    for (const name of UNTYPED) build.moduleScope.bind(name, UNKNOWN);
  },
  readers: {
    ...csharpSyntax.readers,
    // The scanner writes `new Header() as Grid` for a tag that is either a parameter of `Grid` or a component.
    as_expression(node, build, expected) {
      const [tag, outer] = [node.field("left")?.field("type"), node.field("right")];
      if (!tag || !outer || node.tree.placeAt(outer.start))
        return csharpSyntax.readers.as_expression?.(node, build, expected);
      const parameter = member(instance(readTypeName(outer, build)), tag.text);
      return readConstruction(first(parameter, readTypeName(tag, build)), { at: tag, args: [] }, build);
    },
  },
};
