import { getNodeValue, parseTree, printParseErrorCode, visit, type ParseError } from "jsonc-parser";
import { AmkError } from "../errors.js";

/** Parses JSON as people write it, with comments and trailing commas. Blank text gives `undefined`. */
export function parseJsonc(text: string, { uniqueKeys = false } = {}): unknown {
  const errors: ParseError[] = [];
  const value = valueOf(text.replace(/^\ufeff/, " "), errors);
  const [first] = errors;
  if (!first && uniqueKeys) assertUniqueKeys(text);
  if (!first) return value;

  const line = text.slice(0, first.offset).split("\n").length;
  throw new AmkError(
    "invalid_json",
    `Line ${line} is not valid JSON (${printParseErrorCode(first.error)}).`,
    {
      hint: "Mend that line.",
    },
  );
}

function assertUniqueKeys(text: string): void {
  const [first] = repeatedKeys(text);
  if (!first) return;
  throw new AmkError(
    "invalid_json",
    `Line ${first.line} repeats the key ${JSON.stringify(first.path.at(-1))}.`,
    {
      hint: "Merge the two into one.",
    },
  );
}

/** Each key that an object already has, by its path from the top. A parser keeps only the last value. */
export function repeatedKeys(text: string): { path: (string | number)[]; line: number }[] {
  const seen = new Set<string>();
  const repeats: ReturnType<typeof repeatedKeys> = [];
  visit(text, {
    onObjectProperty(key, _offset, _length, line, _column, parents) {
      const path = [...parents(), key];
      const name = JSON.stringify(path);
      if (seen.has(name)) repeats.push({ path, line: line + 1 });
      seen.add(name);
    },
  });
  return repeats;
}

function valueOf(text: string, errors: ParseError[]): unknown {
  try {
    // By way of the tree, since the library's `parse` takes a key "__proto__" for the object's prototype.
    const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    return tree && structuredClone(getNodeValue(tree));
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new AmkError("invalid_json", "It is nested too deeply to be read.", { hint: "Flatten it.", cause });
  }
}
