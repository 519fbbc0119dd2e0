import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { commentAbove } from "../../facts/documentation.js";
import { UNKNOWN, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { readNamedFunction, readTypeParameters } from "./functions.js";
import { introduce, isExported } from "./naming.js";
import { bindLocal, readValues } from "./statements.js";
import { readMembers } from "./types.js";

export const declarationReaders: Readers = {
  import_spec(node, build) {
    const path = node.field("path")?.text.slice(1, -1) ?? "";
    const module = build.import(path, node);
    const name = node.field("name")?.text;
    build.local(node.field("name"));
    if (name === ".") build.module.bases.push(module);
    else if (name !== "_")
      build.scope.bind(
        name ?? likelyName(path),
        build.declare(name ?? likelyName(path), "alias", module),
        "both",
      );
  },

  type_spec: readType,
  type_alias: readType,
  var_spec: (node, build) => readVariables(node, "var", "", build),

  const_declaration(node, build) {
    // A constant without a value repeats the last one that had it, with the next `iota`.
    let repeated: SyntaxNode | undefined;
    for (const [position, spec] of node.children.entries()) {
      const hasValue = spec.field("value") !== undefined;
      if (hasValue) repeated = spec;
      const usesIota = /\biota\b/.test(repeated?.field("value")?.text ?? "");
      readVariables(spec, "const", usesIota ? ` ${position}` : "", build, hasValue ? undefined : repeated);
    }
  },
};

/** A package usually has the name of its folder. The resolver finds any other package by the name that it declares. */
function likelyName(path: string): string {
  const last =
    path
      .replace(/\/v\d+$/, "")
      .split("/")
      .at(-1) ?? "";
  return last.replace(/\.v\d+$|^go-|[-.]go$/g, "");
}

/** The extent is the whole statement, unless the statement declares a group in parentheses. */
function extentOf(spec: SyntaxNode): SyntaxNode[] {
  return [spec.parent && !spec.parent.has("(") ? spec.parent : spec];
}

/** Returns the `//go:embed` comments above a variable. They decide its value, so they are part of its fingerprint. */
function embedDirectives(spec: SyntaxNode): string {
  const [statement = spec] = extentOf(spec);
  return (
    commentAbove(statement)
      .match(/^\/\/go:embed .*/gm)
      ?.join() ?? ""
  );
}

function readType(node: SyntaxNode, build: FactsBuilder): void {
  const nameNode = node.field("name");
  const type = node.field("type");
  const kind =
    type?.type === "struct_type" ? "struct" : type?.type === "interface_type" ? "interface" : "type";
  const role = node.type === "type_alias" ? "typeAlias" : kind === "interface" ? "interface" : "class";

  const draft = introduce(build.declare(nameNode?.text ?? "", role), build);
  const body = kind === "type" ? undefined : (type?.child("field_declaration_list") ?? type?.child("{"));
  const options = { node, nameNode, body, extent: extentOf(node), isExported: isExported(draft.name) };
  build.publish(draft, kind, options).header.prefix = "type ";

  build.within(draft, () =>
    build.inScope("block", () => {
      draft.typeParameters.push(...readTypeParameters(node, build));
      if (role === "typeAlias") draft.values.push(build.read(type));
      else if (type && kind !== "type") readMembers(type, draft, build);
      else draft.bases.push(build.read(type));
    }),
  );
}

/** `repeated` is the earlier constant that gives this one its type and value. */
function readVariables(
  spec: SyntaxNode,
  keyword: "var" | "const",
  counter: string,
  build: FactsBuilder,
  repeated?: SyntaxNode,
): void {
  const names = spec.fields("name");
  const typeNode = (repeated ?? spec).field("type");
  const read = (): Term[] => {
    const declared = build.read(typeNode);
    const values = readValues(spec.field("value"), names.length, build);
    return typeNode ? names.map(() => declared) : values;
  };

  if (build.body) {
    if (!typeNode && readNamedFunction(spec, names, spec.field("value"), build)) return;
    const values = read();
    for (const [position, name] of names.entries())
      bindLocal(name, values[position] ?? UNKNOWN, spec.end, build);
    return;
  }

  const drafts = names.map((nameNode) => {
    const draft = build.declare(nameNode.text, "variable");
    if (draft.name === "_") return draft;
    const options = {
      node: spec,
      nameNode,
      body: spec.field("value"),
      extent: extentOf(spec),
      isExported: isExported(draft.name),
    };
    const symbol = build.publish(
      introduce(draft, build),
      keyword === "var" ? "variable" : "constant",
      options,
    );
    symbol.header.prefix = `${keyword} `;
    symbol.context = `${keyword}${counter}${keyword === "var" ? embedDirectives(spec) : ""}`;
    symbol.borrows = repeated?.children.filter(({ role }) => role !== "name");
    return draft;
  });
  const values = drafts[0] ? build.within(drafts[0], read) : [];
  for (const [position, draft] of drafts.entries()) draft.values.push(values[position] ?? UNKNOWN);
}
