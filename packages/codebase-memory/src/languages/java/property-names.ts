import type { Conventions } from "../descriptor.js";

/** The other language of the family reads `getName()` as the property `name`. */
export const propertiesOfAccessor: Conventions["spellingsInCode"] = ({ name, kind }) => {
  const [, verb, rest = ""] = (kind === "method" && /^(get|set)(\p{Lu}.*)/u.exec(name)) || [];
  // `getURLPath` is read as `urlPath`.
  const property = rest.replace(/^\p{Lu}+?(?=\p{Lu}\p{Ll}|\P{Lu}|$)/u, (head) => head.toLowerCase());
  if (verb === "get") return [{ spelling: property, role: "read", path: /\.kts?$/ }];
  const written = verb ? [property, `is${rest}`] : [];
  return written.map((spelling) => ({ spelling, role: "write", path: /\.kts?$/ }));
};
