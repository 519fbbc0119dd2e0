import type { Registration } from "./descriptor.js";

/** `pattern` is global, captures a name, and ends where the value starts. Of `tools.track`, the last name counts. */
export function namesBefore(pattern: RegExp, text: string, spell = (name: string) => name): Registration[] {
  const qualifiers = /(?:[\w$]+\.)*/y;
  return [...text.matchAll(pattern)].map(({ 0: whole, 1: name = "", index }) => {
    qualifiers.lastIndex = index + whole.length;
    qualifiers.test(text);
    return { name: spell(name), offset: qualifiers.lastIndex };
  });
}
