import { oneLine, printable } from "@amk/core/output";
import { redact } from "@amk/core/redact";

/** Lines that name people or tools, and give no reason. */
const TRAILER = /^(?:[\w-]+-by|change-id|git-svn-id|cc):.*$|^\(cherry picked from commit \w+\)$/gim;

/** A commit's message with its secrets removed, as its first line and the rest. */
export function readMessage(message: string): { subject: string; body: string } {
  const text = printable(redact(message)).trim();
  const [subject = ""] = text.split("\n", 1);
  return { subject: oneLine(subject), body: text.slice(subject.length).replace(TRAILER, "").trim() };
}
