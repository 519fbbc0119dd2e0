import type { Conventions } from "../descriptor.js";

/** Java reads the property `name` as `getName()`. */
export const accessorsOfProperty: Conventions["spellingsInCode"] = ({ name, kind }) => {
  if (!["property", "variable", "constant"].includes(kind)) return [];
  const rest = name.charAt(0).toUpperCase() + name.slice(1);
  const methods = /^is\p{Lu}/u.test(name) ? [`set${name.slice(2)}`] : [`get${rest}`, `set${rest}`];
  return methods.map((spelling) => ({ spelling, role: "call", path: /\.java$/ }));
};
