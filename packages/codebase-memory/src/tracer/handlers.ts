import { spelling } from "../languages/sketch/code.js";
import { force, is, type Class, type Closure, type Known, type Origin, type Value } from "./values.js";

interface HandlerPlace {
  name: string;
  path: string;
  line: number;
  endLine: number;
}

export interface Handler {
  /** The handler as the route writes it. It is empty for a function written in place. */
  label: string;
  /** The definition, if it was traced. */
  definition?: HandlerPlace;
  /** The other functions that its wrapper was given, where nothing shows which of them answers the request. */
  alternatives?: HandlerPlace[];
  /** A qualified name to look for among the symbols, if the definition was not traced. */
  wanted?: string;
  /** The name is fully qualified, so a symbol of the same name in another namespace does not match. */
  isExact?: boolean;
}

export function handlerOf(value: Value, label = ""): Handler {
  const [definition, ...alternatives] = [...new Set(definitionsBehind(value))].map(({ code, scope }) => ({
    name: code.name,
    path: scope.path,
    line: code.line,
    endLine: code.endLine,
  }));
  if (!definition) {
    const known = force(value);
    return { label, wanted: is(known, "outside") && !known.origin ? known.name : undefined };
  }
  return { label, definition, alternatives };
}

/** The project's function or class that a value is, or wraps as `guarded(view)` and `View.as_view()` do. */
export function definitionBehind(value: Value): Closure | Class | undefined {
  return definitionsBehind(value)[0];
}

/** Of several that are equally likely, the last argument comes first. */
function definitionsBehind(value: Value, depth = 4): (Closure | Class)[] {
  const known = force(value);
  if (is(known, "class")) return [known];
  if (is(known, "object")) return known.type ? [known.type] : [];
  const origin = is(known, "outside") || is(known, "function") ? known.origin : undefined;

  if (origin && depth > 0) {
    for (const candidates of [...likelyHandlers(origin), [origin.receiver]]) {
      const found = candidates
        .map(force)
        .filter(mayBeHandler)
        .flatMap((each) => definitionsBehind(each, depth - 1));
      if (found.length > 0) return found;
    }
    // People know a handler by the name of the function that makes it.
    const maker = force(origin.callee);
    if (is(maker, "function")) return [maker];
  }
  return is(known, "function") ? [known] : [];
}

const HANDLER_NAME = /handler|view|action|controller|endpoint|^(f|fn|func|h|next|cb|callback)$/i;
const OTHER_NAME = /error|fail|fallback|middleware|^(guard|check|validat|schema|log$|logger)/i;
const HANDLER_TYPE = /handler|func|callable|^.?$/i;

/** A wrapper's arguments in groups, the likeliest first. If the project defines the wrapper, its parameters help to choose. */
function likelyHandlers({ args, callee }: Origin): Value[][] {
  const wrapper = force(callee);
  const parameters = is(wrapper, "function") ? wrapper.code.parameters : [];
  const ranked = args.map((value, position) => {
    const { target, type } = parameters[position] ?? {};
    const name = spelling(target);
    if (OTHER_NAME.test(name)) return { value, rank: 0 };
    if (HANDLER_NAME.test(name)) return { value, rank: 2 };
    return { value, rank: !type || (HANDLER_TYPE.test(spelling(type)) && !takesNothing(value)) ? 1 : 0 };
  });
  return [2, 1].map((wanted) =>
    ranked
      .filter(({ rank }) => rank === wanted)
      .map(({ value }) => value)
      .reverse(),
  );
}

function takesNothing(value: Value): boolean {
  const known = force(value);
  return is(known, "function") && known.code.parameters.length === 0;
}

function mayBeHandler(value: Known): boolean {
  // Middleware that has not been applied to anything is an option of the wrapper.
  if (is(value, "function") && !value.origin && /middleware$/i.test(value.code.name)) return false;
  return is(value, "function") || is(value, "class") || is(value, "outside");
}
