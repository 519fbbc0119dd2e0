// Flask and FastAPI declare most routes with decorators, in the same way.
import { httpMethodOf } from "../../tracer/builtins.js";
import { Call } from "../../tracer/call.js";
import { definitionBehind, handlerOf } from "../../tracer/handlers.js";
import { VERBS, table, type Method } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { force, is, itemsOf, listOf, native, objectOf, type Known, type Value } from "../../tracer/values.js";

/** A decorator that hands what it decorates to `add`. */
function decorator(add: (view: Value) => void): Value {
  return native((call) => {
    if (call.args[0] !== undefined) add(call.args[0]);
    return call.args[0];
  });
}

/** A class-based view answers each method that it defines. */
export function addView(
  router: Router,
  call: Call,
  paths: string[],
  view: Value,
  methods: Known,
  label?: string,
  endpoint = call.text(undefined, "endpoint", "name"),
): void {
  if (router.isGuessed && !paths.every((path) => path.includes("/"))) return;
  const type = definitionBehind(view);
  const member = (name: string) =>
    is(type, "class") ? force(call.tracer.members.inherited(type, name)) : undefined;
  const given = itemsOf(methods === false ? (member("methods") ?? false) : methods).map(httpMethodOf);
  const defined = VERBS.filter((verb) => member(verb) !== undefined);

  const name = endpoint || defaultName(view);

  for (const method of [given, defined, ["GET"]].find((each) => each.length > 0) ?? [])
    call.route(router, [method], paths, () => handlerOf(member(method.toLowerCase()) ?? view, label), {
      name,
    });
}

/** A route is named after its function, or by the argument of `as_view`. */
function defaultName(view: Value): string | undefined {
  const definition = definitionBehind(view);
  if (is(definition, "function")) return definition.code.name;
  const known = force(view);
  const given = is(known, "outside") && force(known.origin?.args[0]);
  return typeof given === "string" ? given : undefined;
}

export function routeDecorator(methodsOf: (call: Call) => Known): Method {
  return (router, call) =>
    decorator((view) => addView(router, call, [call.text(0, "rule", "path")], view, methodsOf(call)));
}

/** Decorators such as `get` are short for the `general` decorator, which a subclass may have overridden. */
export function verbDecorators(general: string): Record<string, Method> {
  return table([...VERBS, "trace"], (verb) => (router, call) => {
    const override = call.tracer.members.override(router, general);
    if (!override) return routeDecorator(() => verb)(router, call);
    const named = objectOf([...call.named.fields, ["methods", listOf([verb])]]);
    return call.tracer.calls.apply(override, new Call(call.tracer, call.place, { args: call.args, named }));
  });
}
