// A dependency that is asked for a type by name gives a value of that type: `inject(Cart)`, `GetService<Cart>()`.
import { PROTOCOL, operandsOf, type Expression } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { NOTHING, expand, isForeign, type Bindings, type Values } from "./values.js";
import type { SourceFile } from "./workspace.js";
import { withoutMarks, writtenName } from "./written-names.js";

/**
 * The usual names of the functions that return the type itself, in lower case and without underscores. Most others
 * return something about it, as `getRepository(Cart)` and `open(CartDialog)` do, so their results stay untraced.
 */
const RETURNS_THE_TYPE = new RegExp(
  `^(${[
    "(must)?(inject|resolve|make|get)(async)?|mustinvoke",
    "get(required)?(keyed)?(service|bean|instance|component|mapper)|createinstance|newinstance|instantiate",
    "mock|mockk|spy|spyk|createmock|createstub|createautospec",
    "readvalue|convertvalue|treetovalue|fromjson|parseobject|decodefromstring|deserialize(object)?(async)?|toobject",
    "plainto(instance|class)|(any|static|dynamic)(pointer)?cast",
  ].join("|")})$`,
);

/** A map, a registry or a logger's factory takes a class under these names too, and returns something else for it. */
const ALSO_LOOKS_UP = /^(must)?get(async|instance)?$/;
const CONTAINER =
  /inject|contain|context|module|session|scope|provider|locator|kernel|koin|^(app|db|di|ioc)$/i;

/** What a call of an undeclared function of a dependency returns, if its type argument or a class among its arguments says. */
export function requestedType(
  evaluator: Evaluator,
  file: SourceFile,
  call: Expression,
  bindings: Bindings,
): Values {
  const [callee = 0, ...args] = operandsOf(call);
  const written = file.facts.expressions[callee];
  const [named, ...typeArguments] = written?.[0] === "specialize" ? operandsOf(written) : [callee];
  const key = withoutMarks(writtenName(file, named, "call")?.name ?? "");
  const name = (evaluator.semantics.nameOfKey?.(key) ?? key).replaceAll("_", "").toLowerCase();
  const { fallibleCalls } = evaluator.semantics;
  if (typeArguments.length === 1 && fallibleCalls?.names.test(name)) {
    const value = () => evaluator.read(file, typeArguments[0], bindings);
    if (fallibleCalls.wrapper === undefined) return [{ kind: "tuple", items: [value] }];
    return evaluator.types.instances(evaluator.modules.builtin(fallibleCalls.wrapper), [value], bindings);
  }
  if (!RETURNS_THE_TYPE.test(name)) return NOTHING;

  // `get<Cart>(url)` returns a response that holds the cart.
  const isRequest = /^get(async)?$/.test(name) && args.length > 0;
  if (typeArguments.length === 1 && !isRequest)
    return presumed(evaluator.read(file, typeArguments[0], bindings));

  if (ALSO_LOOKS_UP.test(name) && !isOnContainer(evaluator, file, named, bindings)) return NOTHING;
  // Lodash's `get(Cart, "size")` reads a member of the class.
  if (name === "get" && args.length > 1 && !writtenName(file, named, "call")?.hasReceiver) return NOTHING;
  const classes = args
    .map((id) => instancesOf(evaluator, evaluator.evaluate(file, id, bindings)))
    .filter((instances) => instances.length > 0);
  return classes.length === 1 ? presumed(classes.flat()) : NOTHING;
}

/** Whether a callee has no receiver, or one that is named like a container or has a type that is. */
function isOnContainer(
  evaluator: Evaluator,
  file: SourceFile,
  callee: number | undefined,
  bindings: Bindings,
): boolean {
  const written = callee === undefined ? undefined : file.facts.expressions[callee];
  if (!written || !writtenName(file, callee, "call")?.hasReceiver) return true;
  const [receiver] = operandsOf(written);
  if (receiver === undefined) return false;
  if (written[0] !== "member") return isOnContainer(evaluator, file, receiver, bindings);

  const types = evaluator.force(evaluator.evaluate(file, receiver, bindings));
  const names = [nameOf(file, receiver), ...types.map((type) => (type.kind === "external" ? type.name : ""))];
  return names.some((name = "") => CONTAINER.test(name));
}

/** The name of a variable or a member, or of what is called to get a value. */
function nameOf(file: SourceFile, id: number | undefined): string | undefined {
  const expression = id === undefined ? undefined : file.facts.expressions[id];
  if (!expression) return undefined;
  if (expression[0] === "declared") return file.declaration(Number(expression[1])).name;
  return writtenName(file, id, "read")?.name ?? nameOf(file, operandsOf(expression)[0]);
}

/** The instances of the classes among some values. */
function instancesOf(evaluator: Evaluator, values: Values): Values {
  return expand(evaluator.force(values), (value) => {
    if (value.kind === "declared" && value.declaration.role === "class")
      return evaluator.calls.construct([value], []);
    return value.kind === "instance" && isForeign(value)
      ? evaluator.force(evaluator.members.of([value], PROTOCOL.instance))
      : NOTHING;
  });
}

function presumed(values: Values): Values {
  return values.flatMap((value) => {
    if (value.kind === "external") return [];
    return value.kind === "instance" ? { ...value, isPresumed: true } : value;
  });
}
