import { AmkError, isAmkError, messageOf, systemErrorCode, type ErrorKind } from "@amk/core";
import { toJson } from "./json.js";
import type { Terminal } from "./terminal.js";

export const EXIT_STATUS: Record<ErrorKind, number> = { failure: 1, usage: 2, refusal: 3 };

/** Prints an error in the form that was asked for, and returns the exit status. */
export async function reportFailure(error: unknown, json: boolean, terminal: Terminal): Promise<number> {
  const { code, message, hint, kind } = isAmkError(error) ? error : unexpected(error);
  const inWords = () => terminal.message(`amk: ${message}\n${hint}`);
  // The failure may be that stdout takes nothing.
  if (json) await terminal.result(toJson({ error: { code, message, hint } })).catch(inWords);
  else inWords();

  if (process.env.AMK_DEBUG) console.error(error);
  return EXIT_STATUS[kind];
}

function unexpected(error: unknown): AmkError {
  if (messageOf(error).includes("uv_os_homedir")) {
    return new AmkError("system_error", "This user has no home folder.", {
      hint: "Set HOME to a folder that amk may write to.",
    });
  }
  if (/^E[A-Z]+$/.test(systemErrorCode(error) ?? "")) {
    return new AmkError("system_error", messageOf(error), {
      hint: "Check the path, its permissions and the free space on its disk.",
    });
  }
  return new AmkError("internal_error", messageOf(error), {
    hint: "This is a fault in amk. Run it again with AMK_DEBUG=1, and report it with that output.",
  });
}
