import { handlerOf, type Handler } from "../tracer/handlers.js";
import { VERBS } from "../tracer/route-rules.js";
import type { Tracer } from "../tracer/tracer.js";
import { force, is } from "../tracer/values.js";

export const VERB_EXPORTS = VERBS.map((verb) => verb.toUpperCase());

/** The handlers that a file exports under some names, for frameworks that find routes by their files. */
export function exportedHandlers(
  { modules, members }: Tracer,
  file: string,
  names: readonly string[],
): { name: string; handler: Handler; line: number }[] {
  const exports = modules.exportsOf(file);
  const offered = members.fieldsOf(modules.exported(file));
  return names.flatMap((name) => {
    const value = force(members.of(exports, name));
    if (!offered?.has(name) && (value === undefined || is(value, "object") || is(value, "module"))) return [];
    const handler = handlerOf(value, name);
    return [{ name, handler, line: handler.definition?.path === file ? handler.definition.line : 1 }];
  });
}
