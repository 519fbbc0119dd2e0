// Reads the calls that define things, in Ruby itself, in Rails and in RSpec.
import type { FactsBuilder } from "../../facts/builder.js";
import { UNKNOWN, call, classOf, first, instance, member, valueOf, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { classMethodsOf, mixIn } from "./classes.js";
import { constantNamed, constantPath, isConstantPath, modelName } from "./constants.js";
import {
  classItself,
  contextOf,
  insideClass,
  instancesOf,
  selfOn,
  withContext,
  type Side,
} from "./context.js";
import { declareMethod, defineAccessors, defineAlias, defineHiddenSetter, literalName } from "./methods.js";
import { makePrivate, offerOn, readMethod, returning, useMethod } from "./methods.js";
import { readRequire } from "./requires.js";

export interface Invocation {
  node: SyntaxNode;
  name: string;
  args: readonly SyntaxNode[];
  block: SyntaxNode | undefined;
}

/** Reads a call's arguments and block. If it returns `false`, it has read nothing, and the call is an ordinary one. */
type Macro = (invocation: Invocation, build: FactsBuilder) => void | false;

/** A macro that means something only in the body of a class. */
const inClass =
  (read: (invocation: Invocation, side: Side, build: FactsBuilder) => void | false): Macro =>
  (invocation, build) => {
    const { methods, receiver } = contextOf(build);
    return methods && receiver?.isStatic ? read(invocation, methods, build) : false;
  };

const accessors = inClass(({ node, name, args }, side, build) => {
  const access = { reads: !name.endsWith("writer"), writes: /writer|accessor|attribute/.test(name) };
  if (name.startsWith("attr")) return defineAccessors(args, access, node, build);

  // Rails' class attributes are listed once, on the class, though its instances have them too.
  const { classMethods = side } = contextOf(build);
  defineAccessors(args, access, node, build, classMethods);
  for (const attribute of side.isStatic ? [] : args.flatMap((each) => literalName(each) ?? []))
    for (const method of [attribute, `${attribute}=`]) offerOn(side, classMethods, method, build);
});

const visibility = inClass(({ name, args }, side, build) => {
  const { section } = contextOf(build);
  if (args.length === 0) section.modifier = name;
  withContext(build, { section: { modifier: name } }, () => build.readAll(args));
  for (const method of args.flatMap((each) => literalName(each) ?? [])) {
    if (name === "module_function") offerOn(classItself(side.type), side, method, build);
    else if (name === "private") makePrivate(side, method, build);
  }
});

const privateClassMethod = inClass(({ args }, { type }, build) => {
  build.readAll(args);
  for (const each of args)
    makePrivate(classItself(type), literalName(each) ?? each.field("name")?.text ?? "", build);
});

const mixin: Macro = ({ name, args }, build) => {
  const { methods, classMethods, receiver, otherReceivers, method } = contextOf(build);
  const side = name === "extend" ? classMethods : methods;
  if (method) return false;
  if (side && receiver?.isStatic) mixIn(side, name === "prepend" ? name : "include", args, build);
  else otherReceivers.push(...build.readAll(args).map((each) => instance(each)));
};

/** Defines a method whose body is the block. */
const blockMethod: Macro = ({ node, name, args, block }, build) => {
  const { methods, classMethods, receiver } = contextOf(build);
  const isExample = /^(let|subject)/.test(name);
  const defined = literalName(args[0]) ?? (name === "subject" ? name : undefined);
  if (!defined || !block || (isExample && methods)) return false;
  if (name === "define_singleton_method" && !receiver?.isStatic) return false;

  const side = name === "define_singleton_method" ? classMethods : methods;
  const kind = isExample ? "variable" : "method";
  const draft = declareMethod(
    { name: defined, kind, side, node, nameNode: args[0], headerEnd: block.start },
    build,
  );
  build.inScope("block", () => readMethod(draft, side, block, build));
};

/** Reads `delegate :a, to: :b` and `def_delegators :b, :a`. */
const delegation = inClass(({ node, name, args }, side, build) => {
  const isRails = name === "delegate";
  const target = isRails ? option(args, "to") : args[0];
  if (!target || option(args, "prefix")) return false;
  const holder = constantPath(target)
    ? build.read(target)
    : delegateNamed(literalName(target) ?? "", side, build);

  const names = args.slice(isRails ? 0 : 1).filter(literalName);
  const isRenamed = name.endsWith("delegator") && names.length === 2;
  for (const nameNode of isRenamed ? names.slice(1) : names) {
    const draft = declareMethod(
      { name: literalName(nameNode) ?? "", kind: "method", side, node, nameNode },
      build,
    );
    const original = member(holder, literalName(isRenamed ? names[0] : nameNode) ?? "");
    returning(
      draft,
      call(
        build.within(draft, () => useMethod("call", original, (isRenamed && names[0]) || nameNode, build)),
      ),
    );
  }
});

function delegateNamed(name: string, side: Side, build: FactsBuilder): Term {
  if (name === "class" || name === "self.class") return selfOn(classItself(side.type));
  if (name === "self") return selfOn(side);
  if (isConstantPath(name)) return constantNamed(name, build);
  const holder = member(selfOn(side), name);
  return name.startsWith("@") ? valueOf(holder) : call(holder);
}

/** A relation has the class methods of its model, so it is read as that class. */
const association = inClass(({ node, name, args, block }, side, build) => {
  const [nameNode, ...rest] = args;
  const attribute = literalName(nameNode);
  if (!attribute) return false;
  const isMany = name.includes("many");
  const written = option(args, "class_name") ?? option(args, "source_type");
  const model = literalName(written) ?? (option(args, "polymorphic") ? "" : modelName(attribute, isMany));
  const [through, source] = ["through", "source"].map((key) => literalName(option(args, key)));

  const draft = declareMethod(
    { name: attribute, kind: "property", side, node, nameNode, headerEnd: block?.start },
    build,
  );
  defineHiddenSetter(side, attribute, build);
  build.within(draft, () => {
    const named = isConstantPath(model) && (written || !source) ? constantNamed(model, build) : UNKNOWN;
    // A name with `::` is recorded where its string is read.
    if (!model.includes("::")) build.useAt("type", named, written ? written.start + 1 : node.start);
    const type = first(named, through && source ? sourceOf(side, through, source) : UNKNOWN);
    returning(draft, isMany ? type : instance(type));
    // An association's scope and block run on the associated model.
    const changes = { receiver: undefined, methods: undefined, otherReceivers: [type] };
    withContext(build, changes, () => build.readAll([...rest, ...(block ? [block] : [])]));
  });
});

/** The model of the association `source` of the model that `through` leads to. Either may be to one or to many. */
function sourceOf(side: Side, through: string, source: string): Term {
  const one = (rows: Term) => first(instance(rows), rows);
  return classOf(one(call(member(one(call(member(selfOn(side), through))), source))));
}

const scope = inClass(({ node, args: [nameNode, body] }, _, build) => {
  const [name, side] = [literalName(nameNode), contextOf(build).classMethods];
  if (!name || !side || !body || body.type === "pair") return false;
  const draft = declareMethod(
    { name, kind: "method", side, node, nameNode, headerEnd: nameNode?.end },
    build,
  );
  const method = { name, side, firstParameter: undefined, yields: [] };
  build.within(draft, () => withContext(build, { receiver: side, method }, () => build.read(body)));
  returning(draft, selfOn(side));
});

const concernBlock = inClass(({ name, args, block }, { type }, build) => {
  if (!block || args.length > 0) return false;
  const classMethods = classMethodsOf(type, build);
  const changes = name === "class_methods" ? insideClass(classMethods.type) : { classMethods };
  withContext(build, changes, () => build.inScope("block", () => build.read(block.field("body"))));
});

const each = (names: string, macro: Macro) => [...words(names)].map((name) => [name, macro] as const);

export const MACROS = new Map<string, Macro>([
  ...each("require require_relative require_dependency load autoload", readRequire),
  ...each("include extend prepend", mixin),
  ...each("private protected public module_function", visibility),
  ...each("private_class_method", privateClassMethod),
  ...each("attr attr_reader attr_writer attr_accessor class_attribute", accessors),
  ...each("cattr_reader cattr_writer cattr_accessor mattr_reader mattr_writer mattr_accessor", accessors),
  ...each("alias_method", ({ node, args }, build) => defineAlias(node, args, build)),
  ...each("define_method define_singleton_method let let! subject", blockMethod),
  ...each("delegate def_delegator def_delegators def_instance_delegator def_instance_delegators", delegation),
  ...each("belongs_to has_one has_many has_and_belongs_to_many", association),
  ...each("scope", scope),
  ...each("included prepended class_methods", concernBlock),
]);

const CALLBACK = /^((append|prepend|skip)_)?(before|after|around)_|^(validate|helper_method|layout)$/;

/** `before_action :name` and `if: :name` name methods for the framework to call. */
export function useCallbacks({ name, args }: Invocation, build: FactsBuilder): void {
  const { receiver, method } = contextOf(build);
  if (!receiver?.isStatic || method) return;
  const options = ["if", "unless", "with"].flatMap((key) => option(args, key) ?? []);
  for (const node of CALLBACK.test(name) ? [...args, ...options] : options) {
    if (node.type === "simple_symbol")
      useMethod("read", member(selfOn(instancesOf(receiver.type)), node.text.slice(1)), node, build);
  }
}

export function option(args: readonly SyntaxNode[], key: string): SyntaxNode | undefined {
  return args.find((each) => each.type === "pair" && literalName(each.field("key")) === key)?.field("value");
}
