import { AmkError, isAmkError, messageOf, systemErrorCode, type ErrorKind } from "@amk/core";
import type { Terminal } from "./terminal.js";

const EXIT_STATUS: Record<ErrorKind, number> = { failure: 1, usage: 2, refusal: 3 };

/** Prints an error in the form that was asked for, and returns the exit status. */
export function reportFailure(error: unknown, json: boolean, terminal: Terminal): number {
  const { code, message, hint, kind } = isAmkError(error) ? error : unexpected(error);
  if (json) terminal.result(JSON.stringify({ error: { code, message, hint } }));
  else terminal.message(`amk: ${message}\n${hint}`);

  if (process.env.AMK_DEBUG) console.error(error);
  return EXIT_STATUS[kind];
}

function unexpected(error: unknown): AmkError {
  if (/^E[A-Z]+$/.test(systemErrorCode(error) ?? "")) {
    return new AmkError("system_error", messageOf(error), {
      hint: "Check the path, its permissions and the free space on its disk.",
    });
  }
  return new AmkError("internal_error", messageOf(error), {
    hint: "This is a fault in amk. Run it again with AMK_DEBUG=1, and report it with that output.",
  });
}
