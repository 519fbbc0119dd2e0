// The grammar cannot read some valid TypeScript. Each such form is replaced by readable text of the same
// length, so positions do not change, and names are still taken from the original.

/** Matches the variance in `<in out T>`. */
const VARIANCE =
  /\b(?=in |out )(?<=(?:[<,]|\*\/)\s{0,40})(?:in out|in|out) (?=[\p{L}_$][\p{L}\d_$]*\s*(?:[,>=]|extends\b))/gu;

/** Matches `type` in `export type * from`. */
const TYPE_WILDCARD = /(?<=\bexport )type(?= \*)/g;

/**
 * A generic call signature that follows another member with no semicolon, and that the grammar takes for
 * that member's type arguments.
 */
const GENERIC_SIGNATURE = /^[ \t]+<(?:$|(?:const )?[A-Z_][\w$]*(?:,| extends | = |>\())/gm;

/** A member named `in`, which after a line with no semicolon is taken for the operator. */
const MEMBER_NAMED_IN = /^[ \t]+in(?=\??:)/gm;

export function preprocessTypeScript(source: string): string {
  return source
    .replace(VARIANCE, (modifiers) => modifiers.replaceAll(" ", "_"))
    .replace(TYPE_WILDCARD, "    ")
    .replace(MEMBER_NAMED_IN, (name) => name.toUpperCase())
    .replace(GENERIC_SIGNATURE, (start, offset: number) =>
      followsType(source, offset) ? `;${start.slice(1)}` : start,
    );
}

/** A member such as `in_stock` or `instanceof2`, whose start the grammar takes for an operator in the same way. */
const MEMBER_LIKE_OPERATOR = /^[ \t]+in(?=(?:stanceof)?(?:[\d_$][\w$]*)?\??\s*[:(<=])/gm;

/** An import that stands for a module in a type. The grammar knows it only in some places. */
const IMPORT_TYPE =
  /(?<=\btypeof\s+)import\(\s*(["'])[^"'\n]*\1\s*\)|\bimport\(\s*(["'])[^"'\n]*\2\s*\)(?=\.(?!(?:then|catch|finally)\b)[\w$])/g;

/** The grammar allows no escape in a template literal type. */
const ESCAPE_IN_TEMPLATE_TYPE = /\\[\\`]|\\\w(?<=`[^`\n]{0,200})(?=[^`\n]{0,200}`)/g;

export function repairTypeScript(source: string): string {
  return source
    .replace(MEMBER_LIKE_OPERATOR, (name) => name.toUpperCase())
    .replace(ESCAPE_IN_TEMPLATE_TYPE, "__")
    .replace(IMPORT_TYPE, (written) => "_".repeat(written.length));
}

/** The specifier of an import type that a repair has made into a name. */
export function specifierInName(name: string): string | undefined {
  return name.endsWith(")") ? /["'](.*)["']/.exec(name)?.[1] : undefined;
}

/** The name of a type parameter, without the variance that preprocessing joins to it. */
export function withoutVariance(name: string): string {
  return name.slice(name.lastIndexOf(" ") + 1);
}

/** Whether the last token before an offset could end a type. Comments are skipped. */
function followsType(source: string, offset: number): boolean {
  for (let end = offset - 1; end > 0;) {
    const start = source.lastIndexOf("\n", end - 1) + 1;
    const line = source.slice(start, end).trim();
    const isComment = line === "" || /^(\/\/|\/?\*)/.test(line);
    if (!isComment) return /[\w$)\]}"'`]$|(?<!=)>$/.test(line.replace(/\s\/\/.*/, "").slice(-2));
    end = start - 1;
  }
  return false;
}
