import { AmkError } from "@amk/core";
import { redact } from "@amk/core/redact";
import type { Context } from "./context.js";

export function invalid(message: string, hint: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint });
}

/** Text that is fit to store: trimmed, within its limit, and with its secrets taken out. */
export function cleanText({ warn }: Context, what: string, text: string, maxLength: number): string {
  const trimmed = text.toWellFormed().replace(/\r\n?/g, "\n").trim();
  if (trimmed === "") throw invalid(`The ${what} is blank.`, "Give it a few words.");
  if (trimmed.length > maxLength) {
    throw invalid(`The ${what} has ${trimmed.length} characters; the limit is ${maxLength}.`, "Shorten it.");
  }
  const clean = redact(trimmed);
  if (clean !== trimmed)
    warn(`The ${what} held what looks like a secret, which was replaced with [REDACTED].`);
  return clean;
}

export function requireChoice<Choice extends string>(
  what: string,
  value: Choice,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value)) return value;
  throw invalid(`${JSON.stringify(value)} is not a ${what}.`, `Choose from: ${choices.join(", ")}.`);
}
