import { knownMethods } from "../known-methods.js";

const hasPlainMethod = knownMethods([
  ["Enum Flag NamedTuple local", "_asdict _generate_next_value_ _make _missing_ _replace count index"],
  ["BaseException Exception KeyError RuntimeError TypeError ValueError", "add_note with_traceback"],
  [
    "Mapping MutableMapping OrderedDict defaultdict dict",
    "clear copy fromkeys get items keys move_to_end pop popitem setdefault update values",
  ],
  [
    "Iterable Iterator MutableSequence Sequence iterator tuple",
    "append clear count extend index insert pop remove reverse",
  ],
]);

/** Any standard type may have a special method. */
export function mayHaveMethod(type: string, method: string): boolean {
  return method.startsWith("__") ? method.endsWith("__") : hasPlainMethod(type, method);
}
