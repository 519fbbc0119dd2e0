import { spelling } from "../languages/sketch/code.js";
import { force, is, type Class, type Closure, type Known, type Origin, type Value } from "./values.js";

export interface Handler {
  /** The handler as the route writes it. It is empty for a function written in place. */
  label: string;
  /** The definition, if it was traced. */
  definition?: { name: string; path: string; line: number; endLine: number };
  /** A qualified name to look for among the symbols, if the definition was not traced. */
  wanted?: string;
  /** The name is fully qualified, so a symbol of the same name in another namespace does not match. */
  isExact?: boolean;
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
  if (is(known, "object")) return known.type;
  const origin = is(known, "outside") || is(known, "function") ? known.origin : undefined;

  if (origin && depth > 0) {
    for (const candidate of [...likelyHandlers(origin), origin.receiver].map(force).filter(mayBeHandler)) {
      const found = definitionBehind(candidate, depth - 1);
      if (found) return found;
    }
    // People know a handler by the name of the function that makes it.
    const maker = force(origin.callee);
    if (is(maker, "function")) return maker;
  }
  return is(known, "function") ? known : undefined;
}

const HANDLER_NAME = /handler|view|action|controller|endpoint|^(f|fn|func|h|next|cb|callback)$/i;
const OTHER_NAME = /error|fail|fallback|middleware|^(guard|check|validat|schema|log$|logger)/i;
const HANDLER_TYPE = /handler|func|callable|^.?$/i;

/** A wrapper's arguments, the likeliest handler first. If the project defines the wrapper, its parameters help to choose. */
function likelyHandlers({ args, callee }: Origin): Value[] {
  const wrapper = force(callee);
  const parameters = is(wrapper, "function") ? wrapper.code.parameters : [];
  const ranked = args.map((value, position) => {
    const { target, type } = parameters[position] ?? {};
    const name = spelling(target);
    if (OTHER_NAME.test(name)) return { value, rank: 0 };
    if (HANDLER_NAME.test(name)) return { value, rank: 2 };
    return { value, rank: !type || (HANDLER_TYPE.test(spelling(type)) && !takesNothing(value)) ? 1 : 0 };
  });
  return ranked
    .filter(({ rank }) => rank > 0)
    .toReversed()
    .sort((a, b) => b.rank - a.rank)
    .map(({ value }) => value);
}

function takesNothing(value: Value): boolean {
  const known = force(value);
  return is(known, "function") && known.code.parameters.length === 0;
}

function mayBeHandler(value: Known): boolean {
  return is(value, "function") || is(value, "class") || is(value, "outside");
}
