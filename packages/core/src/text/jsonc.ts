import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import { AmkError } from "../errors.js";

/** Parses JSON as people write it, with comments and trailing commas. Blank text gives `undefined`. */
export function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const value: unknown = parse(text.replace(/^\ufeff/, " "), errors, options);
  const [first] = errors;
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
