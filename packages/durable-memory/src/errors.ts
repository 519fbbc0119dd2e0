import { AmkError } from "@amk/core";
import { describeBadDate, readDate } from "./note/dates.js";

export function invalid(message: string, hint = "Correct that argument."): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint });
}

export function requireText(value: string | undefined, what: string): string {
  if (typeof value === "string" && value.trim() !== "") return value.trim();
  throw invalid(`The ${what} must be text that is not blank.`);
}

export function optionalDate(written: string | undefined): string | undefined {
  const date = written === undefined ? undefined : readDate(written);
  if (written !== undefined && date === undefined) throw invalid(`${describeBadDate(written)}.`);
  return date;
}
