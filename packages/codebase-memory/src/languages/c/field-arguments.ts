// In `container_of(node, struct job, link)`, `link` is a field, even if a variable has that name too.

/** Matches the macros that may take a field's name, among those that the project does not define. */
const FOREIGN_MACRO = /^[A-Z][A-Z\d_]+$|container_?of|offset_?of|sizeof_field|^(h?list|rb)_\w*entry/;
const MAX_CALL_LENGTH = 400;
const MAX_NESTING = 4;

/** Whether the name at `offset` starts an argument that a macro may use as the name of a field. */
export function isFieldArgument(
  text: string,
  offset: number,
  definitionsOf: (name: string) => string[],
  depth = 0,
): boolean {
  const call = callAround(text, offset);
  if (!call) return false;
  const definitions = definitionsOf(call.name);
  if (definitions.length === 0) return call.position > 0 && FOREIGN_MACRO.test(call.name);

  return definitions.some((definition) => {
    const [head = "", list] = /^\s*#\s*define\s+\w+\(([^)]*)\)/.exec(definition) ?? [];
    const parameters = list?.match(/\w+|\.\.\./g) ?? [];
    const written = parameters[call.position] ?? parameters.at(-1);
    const parameter = written === "..." ? "__VA_ARGS__" : written;
    const body = definition.slice(head.length).replace(/\\\r?\n/g, " ");
    return [...body.matchAll(/((?:\.|->|::)\s*)?\b(\w+)/g)].some(
      ({ 1: access, 2: name, index }) =>
        name === parameter &&
        (access !== undefined ||
          (depth < MAX_NESTING && isFieldArgument(body, index, definitionsOf, depth + 1))),
    );
  });
}

/** The call of which an argument starts at `offset`, and the position of that argument. */
function callAround(text: string, offset: number): { name: string; position: number } | undefined {
  const before = text
    .slice(Math.max(0, offset - MAX_CALL_LENGTH), offset)
    .replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|\/\*.*?\*\/|\\\r?\n/g, " ")
    .trimEnd();
  if (!/[(,]$/.test(before)) return undefined;

  let [position, depth] = [0, 0];
  for (let at = before.length - 1; at >= 0; at--) {
    const character = before.charAt(at);
    if (character === ")") depth++;
    else if (character === "," && depth === 0) position++;
    else if (character === "(" && depth-- === 0) {
      const name = /\b(\w+)\s*$/.exec(before.slice(0, at))?.[1];
      return name === undefined ? undefined : { name, position };
    }
  }
  return undefined;
}
