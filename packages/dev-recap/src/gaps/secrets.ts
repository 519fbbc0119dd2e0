import type { Finding } from "@amk/core";
import { redact } from "@amk/core/redact";
import type { Hunk } from "../work/hunks.js";
import { isAuxiliary } from "../work/roles.js";
import type { WorkFile } from "../work/work.js";
import type { Check } from "./check.js";

const TEMPLATE = /\.(example|sample|template|dist)\b/i;
const KEY_START = /BEGIN [A-Z\d ]{0,30}PRIVATE KEY/;
/** Tests and examples are full of short, made-up passwords. A key that some service issued is longer. */
const MIN_LENGTH_IN_TESTS = 20;
/** No service issues a key that counts, repeats itself or says that it is none. */
const MADE_UP = /abcdefgh|12345678|(.)\1{7}|example|dummy|fake|placeholder/i;
const FIX = "take it out; if it was ever committed, revoke it";

/** It names places and never quotes them, since what is left of such a line may still give the secret away. */
export const secrets: Check = {
  kind: "secret",
  title: "Possible secrets",
  find: ({ files }) => files.flatMap((file) => (file.unread === "secret" ? byName(file) : byContent(file))),
};

function byName({ path, status }: WorkFile): Finding[] {
  if (status === "removed" || TEMPLATE.test(path)) return [];
  const text = "a file of secrets by its name, which git does not ignore (it was not opened)";
  return [{ path, line: 1, text, fix: "have git ignore it; if it was ever committed, revoke what it holds" }];
}

function byContent({ path, role, hunks }: WorkFile): Finding[] {
  const mayBeReal = role === "test" || isAuxiliary(path) ? looksIssued : () => true;
  return hunks
    .flatMap((hunk) => secretLines(hunk, mayBeReal))
    .map((line) => ({ path, line, text: "looks like a credential", fix: FIX }));
}

function looksIssued(value: string): boolean {
  const isComputed = value.includes("${");
  // The body of a private key is long enough to hold anything by chance.
  if (value.includes("\n")) return true;
  return value.length >= MIN_LENGTH_IN_TESTS && !isComputed && !MADE_UP.test(value);
}

function secretLines({ line, added }: Hunk, mayBeReal: (value: string) => boolean): number[] {
  const whole = added.join("\n");
  if (redact(whole) === whole) return [];
  // A key's first line is no secret without those that follow.
  const withRest = (text: string, at: number) =>
    KEY_START.test(text) ? added.slice(at, at + 8).join("\n") : text;
  return added.flatMap((text, at) => (secretsIn(withRest(text, at)).some(mayBeReal) ? line + at : []));
}

/** The parts of the text that redaction takes out. */
function secretsIn(text: string): string[] {
  const [head = "", ...kept] = redact(text).split("[REDACTED]");
  let start = head.length;
  return kept
    .map((after, at) => {
      const end = at === kept.length - 1 ? text.length - after.length : text.indexOf(after, start + 1);
      const value = text.slice(start, end);
      start = end + after.length;
      return value;
    })
    .filter((value) => value !== "[REDACTED]");
}
