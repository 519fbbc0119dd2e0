import { call, spelling } from "../languages/sketch/code.js";
import type { Call } from "./call.js";
import type { Tracer } from "./tracer.js";
import type { Class, Closure } from "./values.js";

/** A definition's decorators, annotations or attributes whose own name matches, each as a call. */
export function annotationsOf(
  tracer: Tracer,
  { code, scope }: Class | Closure,
  wanted: RegExp,
): { name: string; call: Call }[] {
  return code.decorators.flatMap((decorator) => {
    const name = spelling(decorator).split(".").at(-1) ?? "";
    if (!wanted.test(name)) return [];
    const written = decorator.op === "call" ? decorator : call(decorator, [], code.line);
    return [{ name, call: tracer.calls.callOf(written, scope) }];
  });
}

/** The methods of a class and its ancestors that `isWanted` accepts, without those that a subclass overrides. */
export function inheritedMethods(
  tracer: Tracer,
  type: Class,
  isWanted: (method: Closure) => boolean,
): Closure[] {
  const found: Closure[] = [];
  for (const each of tracer.members.lineage(type)) {
    const taken = new Set(found.map(({ code }) => code.name));
    found.push(...each.methods.filter((method) => !taken.has(method.code.name) && isWanted(method)));
  }
  return found;
}
