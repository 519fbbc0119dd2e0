import { parse, printParseErrorCode, visit, type ParseError } from "jsonc-parser";
import { AmkError } from "../errors.js";

/** Parses JSON as people write it, with comments and trailing commas. Blank text gives `undefined`. */
export function parseJsonc(text: string, { uniqueKeys = false } = {}): unknown {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const value: unknown = parse(text.replace(/^\ufeff/, " "), errors, options);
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
  const seen = new Set<string>();
  visit(text, {
    onObjectProperty(key, _offset, _length, line, _column, parents) {
      const path = JSON.stringify([...parents(), key]);
      if (seen.has(path)) {
        throw new AmkError("invalid_json", `Line ${line + 1} repeats the key ${JSON.stringify(key)}.`, {
          hint: "Merge the two into one.",
        });
      }
      seen.add(path);
    },
  });
}
