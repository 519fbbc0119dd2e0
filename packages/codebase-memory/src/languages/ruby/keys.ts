// Any file can add to any class, so each member is shared separately, under a name such as `Type#method`.
import { stemOf } from "../paths.js";

/** Returns `Type#method`, `Type.method` or `Type::CONSTANT`. */
export function memberName(type: string, member: string, isStatic: boolean): string {
  return member.startsWith("::") ? type + member : `${type}${isStatic ? "." : "#"}${member}`;
}

export function shortName(constant: string): string {
  return constant.replace(/^.*::/, "");
}

/** Whether an autoloader would look for a constant in this file. */
export function isAutoloadPathOf(constant: string, path: string): boolean {
  const plain = (name: string) => name.replace(/[_-]/g, "").toLowerCase();
  return plain(stemOf(path)) === plain(shortName(constant));
}

/** The member that leads from an instance variable to the reader that `attr_reader` generates for it. */
export function attributeKey(variable: string): string {
  return `${variable}:attribute`;
}
