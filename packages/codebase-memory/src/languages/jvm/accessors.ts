// Kotlin reads Java's `getName()` as `name`, and Java reads Kotlin's `name` as `getName()`.
import type { Conventions } from "../descriptor.js";

export const propertiesOfAccessor: Conventions["spellingsInCode"] = ({ name, kind }) => {
  const [, verb, rest = ""] = (kind === "method" && /^(get|set)(\p{Lu}.*)/u.exec(name)) || [];
  // `getURLPath` is read as `urlPath`.
  const property = rest.replace(/^\p{Lu}+?(?=\p{Lu}\p{Ll}|\P{Lu}|$)/u, (head) => head.toLowerCase());
  if (verb === "get") return [{ spelling: property, role: "read", path: /\.kts?$/ }];
  const written = verb ? [property, `is${rest}`] : [];
  return written.map((spelling) => ({ spelling, role: "write", path: /\.kts?$/ }));
};

export const accessorsOfProperty: Conventions["spellingsInCode"] = ({ name, kind }) => {
  if (!["property", "variable", "constant"].includes(kind)) return [];
  const rest = name.charAt(0).toUpperCase() + name.slice(1);
  const methods = /^is\p{Lu}/u.test(name) ? [`set${name.slice(2)}`] : [`get${rest}`, `set${rest}`];
  return methods.map((spelling) => ({ spelling, role: "call", path: /\.java$/ }));
};
