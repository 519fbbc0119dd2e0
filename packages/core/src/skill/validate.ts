import * as v from "valibot";
import { AmkError } from "../errors.js";
import { clip } from "../output/clip.js";

const MAX_REASON_LENGTH = 400;

/** Checks a caller's input against a valibot schema, and throws a usage error that names the field. */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  input: unknown,
  hint: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  throw new AmkError("invalid_input", describeIssue(result.issues[0]), { kind: "usage", hint });
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const name = v.getDotPath(issue);
  // valibot's own messages quote the value, which may be of any size.
  const reason = `${clip(issue.message, MAX_REASON_LENGTH).replace(/\.$/, "")}.`;
  if (name === null) return reason;
  if (issue.expected === "never") return `"${name}" is not known.`;
  if (issue.input === undefined) return `"${name}" is missing.`;
  return `"${name}" is not valid. ${reason}`;
}
