import { force, is, type Class, type Closure, type Known, type Value } from "./values.js";

export interface Handler {
  /** As the route spells it; empty for a function written in place. */
  label: string;
  /** The definition, if it was traced. */
  definition?: { name: string; path: string; line: number; endLine: number };
  /** Otherwise, a qualified name to look for among the symbols. */
  wanted?: string;
}

export function handlerOf(value: Value, label = ""): Handler {
  const found = definitionBehind(value);
  if (!found) {
    const known = force(value);
    return { label, wanted: is(known, "outside") && !known.origin ? known.name : undefined };
  }
  const { name, line, endLine } = found.code;
  return { label, definition: { name, path: found.scope.path, line, endLine } };
}

/** The project's function or class that a value is, or wraps as `guarded(view)` and `View.as_view()` do. */
export function definitionBehind(value: Value, depth = 4): Closure | Class | undefined {
  const known = force(value);
  if (is(known, "class")) return known;
  if (is(known, "thing")) return known.type;
  const origin = is(known, "outside") || is(known, "function") ? known.origin : undefined;

  if (origin && depth > 0) {
    const { args, receiver, callee } = origin;
    for (const candidate of [...args.toReversed(), receiver].map(force).filter(mayBeHandler)) {
      const found = definitionBehind(candidate, depth - 1);
      if (found) return found;
    }
    // A function that makes the handler is the name that people know it by.
    const maker = force(callee);
    if (is(maker, "function")) return maker;
  }
  return is(known, "function") ? known : undefined;
}

function mayBeHandler(value: Known): boolean {
  return is(value, "function") || is(value, "class") || is(value, "outside");
}
