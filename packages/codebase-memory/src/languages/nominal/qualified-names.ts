/** Splits `a.b.Type.member` where the package ends: before the first capital, or else before the last part. */
export function splitQualifiedName(name: string): { packageName: string; inside: string[] } {
  const parts = name.split(".");
  const capital = parts.findIndex((part) => /^[$\p{Lu}]/u.test(part));
  const inside = parts.splice(capital < 0 ? -1 : capital);
  return { packageName: parts.join("."), inside };
}
