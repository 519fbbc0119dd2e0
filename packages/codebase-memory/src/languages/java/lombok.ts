// The members that Lombok generates. A call of an accessor or of a builder's method is also a use of its field.
import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { EXTERNAL, UNKNOWN, instance, member, self, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { typeKey } from "../nominal/names.js";
import { annotationOf, argumentOf } from "./annotations.js";
import { hasModifier } from "./members.js";

const LOGGERS = [
  "Slf4j",
  "Log",
  "Log4j",
  "Log4j2",
  "CommonsLog",
  "XSlf4j",
  "JBossLog",
  "Flogger",
  "CustomLog",
];

/** The key under which a subclass finds the builder of its superclass. */
const BUILDER = "_builder_";

interface Field {
  draft: Draft;
  /** The declaration, which has the annotations. */
  node: SyntaxNode;
  nameNode: SyntaxNode;
  typeName: string;
}

interface Method {
  name: string;
  parameters?: Term[];
  returns: Term;
  /** It is a symbol at this place, and is shown with this signature. */
  shown?: { node: SyntaxNode; nameNode?: SyntaxNode; signature: string };
  accesses?: Draft["accesses"];
}

/** Call this after the body is read, because Lombok does not replace a method that the class has. */
export function addLombokMembers(node: SyntaxNode, type: Draft, build: FactsBuilder): void {
  if (!node.tree.source.includes("lombok.")) return;
  const fields = fieldsOf(node, type);
  for (const field of fields) addAccessors(node, type, field, build);
  addBuilder(node, type, fields, build);
  for (const field of fields)
    if (annotationOf(field.node, "Delegate")) type.bases.push(...field.draft.values);

  if (annotationOf(node, ...LOGGERS)) type.add(build.declare("log", "variable", EXTERNAL));
  if (annotationOf(node, "FieldNameConstants")) {
    const names = nestedClass(type, "Fields", build);
    for (const { draft } of fields)
      names.add(build.declare(draft.name, "variable", EXTERNAL)).accesses = { target: draft, role: "read" };
  }
  for (const each of node.child("modifiers")?.children ?? []) {
    const name = argumentOf(each, "staticName") ?? argumentOf(each, "staticConstructor");
    const shown = { node: each, signature: `static ${type.name} ${name}(…)` };
    if (name) addMethod(type, { name, returns: instance(type), shown }, build);
  }
}

function fieldsOf(node: SyntaxNode, type: Draft): Field[] {
  const body = node.field("body");
  const members = (body?.child("enum_body_declarations") ?? body)?.children ?? [];
  const declarations = members.filter((each) => each.type === "field_declaration");
  return [...(node.field("parameters")?.children ?? []), ...declarations].flatMap((declaration) => {
    const typeName = declaration.field("type")?.text ?? "";
    const declarators =
      declaration.type === "field_declaration" ? declaration.fields("declarator") : [declaration];
    return declarators.flatMap((declarator) => {
      const nameNode = declarator.field("name");
      const draft = type.member(nameNode?.text ?? "");
      return draft && nameNode ? { draft, node: declaration, nameNode, typeName } : [];
    });
  });
}

function addAccessors(owner: SyntaxNode, type: Draft, field: Field, build: FactsBuilder): void {
  const { draft, node, nameNode, typeName } = field;
  const isWanted = (...names: string[]) => {
    const own = annotationOf(node, ...names);
    // An annotation on the class does not apply to its static fields. The first name overrides the others.
    const shared = hasModifier(node, "static") ? [] : names.map((name) => annotationOf(owner, name));
    const chosen = own ?? shared.find((each) => each !== undefined);
    return chosen !== undefined && !argumentOf(chosen, "value")?.endsWith("NONE");
  };
  const option = (name: string) =>
    argumentOf(annotationOf(node, "Accessors"), name) ?? argumentOf(annotationOf(owner, "Accessors"), name);

  const isFluent = option("fluent") === "true";
  const property = withoutPrefix(draft.name, option("prefix"));
  const isFlag = typeName === "boolean";
  const stem = capitalized(isFlag ? property.replace(/^is(?=\p{Lu})/u, "") : property);
  const value = draft.values[0] ?? UNKNOWN;
  const add = (name: string, result: string, returns: Term, role: "read" | "write") => {
    const signature = `${result} ${name}(${role === "read" ? "" : `${typeName} ${draft.name}`})`;
    const parameters = role === "read" ? [] : [value];
    const shown = { node, nameNode, signature };
    addMethod(type, { name, parameters, returns, shown, accesses: { target: draft, role } }, build);
  };

  if (isWanted("Getter", "Data", "Value"))
    add(isFluent ? property : `${isFlag ? "is" : "get"}${stem}`, typeName, value, "read");
  if (isWanted("Setter", "Data") && !hasModifier(node, "final")) {
    const chains = (option("chain") ?? String(isFluent)) === "true";
    add(isFluent ? property : `set${stem}`, chains ? type.name : "void", instance(type), "write");
  }
  if (isWanted("With", "Wither")) add(`with${stem}`, type.name, instance(type), "write");
}

function addBuilder(owner: SyntaxNode, type: Draft, fields: readonly Field[], build: FactsBuilder): void {
  const constructors = owner
    .field("body")
    ?.children.filter((each) => each.type.endsWith("constructor_declaration"));
  const [node] = [owner, ...(constructors ?? [])].flatMap(
    (each) => annotationOf(each, "Builder", "SuperBuilder") ?? [],
  );
  if (!node) return;

  const className = argumentOf(node, "builderClassName") ?? `${type.name}Builder`;
  const builder = nestedClass(type, className, build);
  if (!builder.symbol) {
    const symbol = build.publish(builder, "class", { node, isExported: true });
    symbol.header = { node, start: node.start, end: node.start, prefix: `class ${className}` };
  }
  type.add(build.declare(BUILDER, "alias", builder));
  if (node.text.includes("SuperBuilder"))
    builder.bases.push(...type.bases.map((base) => instance(member(base, BUILDER))));

  const addPlain = (to: Draft, name: string, result: Draft) => {
    const shown = { node, signature: `${result.name} ${name}()` };
    if (name) addMethod(to, { name, parameters: [], returns: instance(result), shown }, build);
  };
  addPlain(type, argumentOf(node, "builderMethodName") ?? "builder", builder);
  if (argumentOf(node, "toBuilder") === "true") addPlain(type, "toBuilder", builder);
  addPlain(builder, argumentOf(node, "buildMethodName") ?? "build", type);

  const prefix = argumentOf(node, "setterPrefix");
  for (const { draft, node: declaration } of fields) {
    if (hasModifier(declaration, "static")) continue;
    const singular = annotationOf(declaration, "Singular");
    const one = singular ? (argumentOf(singular, "value") ?? singularOf(draft.name)) : draft.name;
    const names = [...new Set([draft.name, one])].map((name) => (prefix ? prefix + capitalized(name) : name));
    if (singular) names.push(`clear${capitalized(draft.name)}`);
    for (const name of names)
      addMethod(builder, { name, returns: self(builder), accesses: { target: draft, role: "write" } }, build);
  }
}

/** A method without `parameters` takes any arguments. */
function addMethod(owner: Draft, method: Method, build: FactsBuilder): void {
  const { name, parameters, returns, shown, accesses } = method;
  const namesakes = owner.members.filter((each) => each.name === methodKey(name) || each.name === name);
  const replaces = ({ signatures: [written] }: Draft) =>
    written !== undefined && (!parameters || written.parameters.length === parameters.length);
  if (namesakes.some(replaces)) return;

  const draft = owner.add(build.declare(methodKey(name), "function"));
  draft.accesses = accesses;
  draft.signatures.push({
    typeParameters: [],
    parameters: parameters ?? [UNKNOWN],
    returns,
    takesRest: !parameters,
  });
  // An anchor means every symbol of its name, so a generated member must not join one that is written.
  if (!shown || namesakes.length > 0) return;

  const { node, nameNode, signature } = shown;
  const options = { node, nameNode, qualifier: owner.symbol?.qualifiedName, isExported: true };
  const symbol = build.publish(draft, "method", options, name);
  symbol.header = { node, start: node.start, end: node.start, prefix: signature };
  symbol.context = signature.replace(/[^ ]*\(.*/s, "") + (accesses?.role ?? "");
}

/** A class may write part of a nested class itself, and Lombok then fills in the rest. */
function nestedClass(owner: Draft, name: string, build: FactsBuilder): Draft {
  const written = owner.member(name);
  if (written?.role === "class") return written;
  const draft = owner.add(build.declare(name, "class"));
  owner.add(build.declare(typeKey(name), "alias", draft));
  return draft;
}

/** `prefixes` is the text of `@Accessors(prefix = …)`, which is one string or a list of them. */
function withoutPrefix(name: string, prefixes: string | undefined): string {
  const prefix = prefixes
    ?.match(/[\w$]+/g)
    ?.find((each) => name.startsWith(each) && !/^\p{L}\p{Ll}/u.test(name.slice(each.length - 1)));
  return prefix ? name.slice(prefix.length).replace(/^./, (first) => first.toLowerCase()) : name;
}

function singularOf(plural: string): string {
  return plural.replace(/ies$/, "ys").replace(/(?<=ss|us|x|ch|sh)es$|s$/, "");
}

function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}
