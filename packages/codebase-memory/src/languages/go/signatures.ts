/** Matches a pair of brackets that has no others inside it. */
const INNERMOST = /[([{]([^()[\]{}]*)[)\]}]/g;

/**
 * The types of a method's parameters and of its results, from its signature. Package names are left out, because each
 * file may import a package under another name. The result is `undefined` for a signature that was cut short.
 */
export function typesInSignature(signature: string): string[][] | undefined {
  if (signature.endsWith("…")) return undefined;
  const text = signature.replace(/^func ?\([^()]*\)/, "").replace(/\binterface ?\{ ?\}/g, "any");
  const start = text.indexOf("(");
  let end = start + 1;
  for (let depth = 1; depth > 0 && end < text.length; end++)
    depth += Number(text[end] === "(") - Number(text[end] === ")");
  const results = text.slice(end).trim();
  return [text.slice(start + 1, end - 1), results.startsWith("(") ? results.slice(1, -1) : results].map(
    typesIn,
  );
}

function typesIn(list: string): string[] {
  // The commas inside a type do not separate parameters.
  let flat = list;
  for (let before = ""; flat !== before;) {
    before = flat;
    flat = flat.replace(INNERMOST, (_, inner: string) => `<${inner.replaceAll(",", ";")}>`);
  }
  const parts = flat.split(",").flatMap((part) => part.trim() || []);
  const named = parts.map((part) => /^(?!chan |func |struct |interface )[\p{L}\d_]+ (.+)/u.exec(part)?.[1]);
  // In `a, b int`, a name without a type has the next type that is written.
  const types = parts.map((part, at) =>
    named.some(Boolean) ? (named.slice(at).find(Boolean) ?? part) : part,
  );
  return types.map((type) =>
    type
      .replace(/\b\w+\.(?=\w)/g, "")
      .replace(/\bbyte\b/g, "uint8")
      .replace(/\brune\b/g, "int32"),
  );
}
