import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { UNKNOWN, instance, member, shared, superOf, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { acceptArgument } from "../named-arguments.js";
import { declareType, introduce, makeCallable, readFunction, readType } from "../nominal/declarations.js";
import { foreignType, receivers, typeKey } from "../nominal/names.js";
import { argumentsOf } from "./initializers.js";
import { hasModifier, isExported, readAttributes, readParameters } from "./members.js";
import { genericKey, readTypeName, readTypeParameters, readWrittenType, typeArguments } from "./types.js";

const declaration =
  (kind: SymbolKind): Reader =>
  (node, build) => {
    const [nameNode, body] = [node.field("name"), node.field("body")];
    const key = genericKey(nameNode?.text ?? "", node.child("type_parameter_list")?.children.length ?? 0);
    const draft = declareType(kind, { node, nameNode, body, isExported: isExported(node) }, build, key);

    readType(draft, build, {
      header() {
        readAttributes(node, build);
        draft.typeParameters.push(...readTypeParameters(node, build));
        if (hasModifier(node, "partial")) joinOtherParts(node, draft, build);
        if (kind === "class") joinCodeBehind(draft, build);
        if (kind === "enum") draft.bases.push(foreignType("Enum"));
        if (kind === "type") readDelegate(node, draft, build);
        else readPrimaryConstructor(node, build);
        for (const base of node.child("base_list")?.children ?? []) readBase(base, draft, build);
      },
      body: () => build.readInside(body),
    });
  };

export const classReaders: Readers = {
  class_declaration: declaration("class"),
  record_declaration: declaration("class"),
  struct_declaration: declaration("struct"),
  interface_declaration: declaration("interface"),
  enum_declaration: declaration("enum"),
  delegate_declaration: declaration("type"),

  enum_member_declaration(node, build) {
    const nameNode = node.field("name");
    const draft = introduce(
      build.declare(nameNode?.text ?? "", "variable", instance(build.container)),
      build,
    );
    // If no value is written, the position in the list is the value, so it is part of the fingerprint.
    const place = node.field("value") ? undefined : String(build.container.members.length);
    build.publish(draft, "constant", { node, nameNode, isExported: true }).context = place;
    build.within(draft, () => {
      readAttributes(node, build);
      build.read(node.field("value"));
    });
  },
};

/** The parts of a partial class share their members, so each is treated as an ancestor of the others. */
function joinOtherParts(node: SyntaxNode, part: Draft, build: FactsBuilder): void {
  const [outer] = receivers(build);
  const key = `partial ${part.name}`;
  if (!outer) build.module.add(build.declare(key, "alias", part));
  part.bases.push(instance(outer ? member(outer, typeKey(part.name)) : build.name(node, "both", key)));
}

/** `Till.razor` and `Till.razor.cs` are parts of one class, but only the second names their namespace. */
function joinCodeBehind(part: Draft, build: FactsBuilder): void {
  const [, markup, name, isBehind] = /^((?:.*\/)?([^/]*)\.razor)(\.cs)?$/.exec(build.path) ?? [];
  if (markup === undefined || part.name.split("<")[0] !== name) return;
  const keyFor = (path: string) => `part of ${path}`.replaceAll(" ", "_");
  build.share(build.declare(keyFor(build.path), "alias", part));
  part.bases.push(instance(shared([keyFor(isBehind ? markup : `${markup}.cs`)])));
}

function readBase(written: SyntaxNode, draft: Draft, build: FactsBuilder): void {
  if (written.type === "argument_list") return build.readInside(written);
  const type = written.field("type") ?? written;
  const base = build.use("supertype", readTypeName(type, build), type);
  build.readAll(argumentsOf(written.child("argument_list"), build, base));
  draft.bases.push(instance(base, typeArguments(type, build)));
}

function readDelegate(node: SyntaxNode, type: Draft, build: FactsBuilder): void {
  const readHead = () => ({
    parameters: readParameters(node.field("parameters"), build),
    returns: readWrittenType(node.field("type"), build),
  });
  const invoke = readFunction(type.add(build.declare("Invoke()", "function")), build, readHead, () => {});
  makeCallable(type, invoke, build);
}

/** A primary constructor's parameters are visible throughout the type. In a record, they are also properties. */
function readPrimaryConstructor(node: SyntaxNode, build: FactsBuilder): void {
  const list = node.child("parameter_list");
  const written = list?.children.filter(({ type }) => type === "parameter") ?? [];
  for (const [position, { name = "", type = UNKNOWN }] of readParameters(list, build).entries()) {
    const property = introduce(build.declare(name, "variable", type), build);
    const at = written[position];
    acceptArgument(build.container, name, property, build);
    if (!at || node.type !== "record_declaration") continue;
    build.publish(property, "property", { node: at, nameNode: at.field("name"), isExported: true });
    // If the base record has a property of this name, the parameter stands for that one.
    if (node.has("base_list"))
      property.accesses = { target: member(superOf(instance(build.container)), name) };
  }
}
