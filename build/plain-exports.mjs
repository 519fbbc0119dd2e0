const EXPORTS = /^export \{([^}]*)\};\n(?=(?:\/\*[^]*\*\/\s*)?$(?![^]))/m;

/**
 * Readies one of esbuild's chunks for turning into CommonJS. esbuild would give each export a getter, and making those
 * takes a tenth of a hook's time. A name that keeps its first value needs none.
 * @param {string} chunk
 */
export function withPlainExports(chunk) {
  const [statement, list] = EXPORTS.exec(chunk) ?? [];
  if (statement === undefined || list === undefined) return chunk;
  // Any other export would make it an ES module again, and a name of its own would hide Node's `module`.
  if (
    chunk.match(/^export /gm)?.length !== 1 ||
    /^(?:\w+ |import .*\b|  )module\b(?:,|$| =| from| \}|\()/m.test(chunk)
  )
    return chunk;
  const constants = constantsOf(chunk);
  const members = Array.from(list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g), ([, local = "", name = local]) =>
    constants.has(local) ? `${name}: ${local}` : `get ${name}() { return ${local}; }`,
  );
  return chunk.replace(EXPORTS, () => `module.exports = { __esModule: true, ${members.join(", ")} };\n`);
}

/**
 * The top-level names that are declared with a value, and that nothing seems to assign again.
 * @param {string} chunk
 */
function constantsOf(chunk) {
  const declared = chunk.matchAll(/^(?:var ([\w$]+) = |(?:async )?function\*? ([\w$]+)\()/gm);
  const names = new Set(Array.from(declared, ([, variable, routine]) => variable ?? routine));
  const assigned =
    /(?<![\w$.]|(?:var|let|const) )([\w$]+)(?: [-+*/%&|^?<>]{0,3}= |\+\+|--)|(?:\+\+|--)([\w$]+)/g;
  for (const [, after, before] of chunk.matchAll(assigned)) names.delete(after ?? before);
  // A pattern may assign several at once.
  for (const [pattern] of chunk.matchAll(/(?<!(?:var|let|const) )[[{][^[\]{}\n]*[\]}] = /g))
    for (const name of pattern.match(/[\w$]+/g) ?? []) names.delete(name);
  return names;
}
