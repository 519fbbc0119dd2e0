import type { Finding } from "@amk/core";
import { redact } from "@amk/core/redact";
import type { Hunk } from "../work/hunks.js";
import type { WorkFile } from "../work/work.js";
import type { Check } from "./check.js";

const TEMPLATE = /\.(example|sample|template|dist)\b/i;
const KEY_START = /BEGIN [A-Z\d ]{0,30}PRIVATE KEY/;
/** Tests are full of short, made-up passwords. A key that some service issued is longer. */
const MIN_LENGTH_IN_TESTS = 20;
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
  return hunks
    .flatMap((hunk) => secretLines(hunk, role === "test" ? MIN_LENGTH_IN_TESTS : 0))
    .map((line) => ({ path, line, text: "looks like a credential", fix: FIX }));
}

function secretLines({ line, added }: Hunk, minLength: number): number[] {
  const hasSecret = (text: string) => {
    const clean = redact(text);
    return clean !== text && text.length - clean.replaceAll("[REDACTED]", "").length >= minLength;
  };
  const whole = added.join("\n");
  if (redact(whole) === whole) return [];
  // A key's first line is no secret without those that follow.
  const withRest = (text: string, at: number) =>
    KEY_START.test(text) ? added.slice(at, at + 8).join("\n") : text;
  return added.flatMap((text, at) => (hasSecret(withRest(text, at)) ? line + at : []));
}
