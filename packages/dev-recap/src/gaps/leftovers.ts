// What is written to be taken out again.
import type { Finding } from "@amk/core";
import { dialectOf } from "@amk/core/source";
import { quoted } from "../wording.js";
import type { Check } from "./check.js";
import { newLines, type NewLine } from "./new-lines.js";

export const asFinding = ({ file, line, text }: NewLine): Finding => ({
  path: file.path,
  line,
  text: quoted(text),
});

/** It opens a comment or a sentence, or has a colon or an owner after it: prose may speak of TODOs in passing. */
const MARKER =
  /(?:^[^\p{L}\p{N}`"']*|[.;] )(?:TODO|FIXME|HACK|XXX)\b|(?<![`"'])\b(?:TODO|FIXME)[:(]|^[^\p{L}\p{N}]*(?:@?todo|fixme):|@todo\b/u;
const STUB = /\b(?:todo|unimplemented)!\(|\bTODO\(/;

export const todos: Check = {
  kind: "todo",
  title: "New TODOs",
  find: ({ files }) =>
    newLines(files, /todo|fixme|hack|xxx|unimplemented/i)
      .filter(({ code, comment }) => MARKER.test(comment) || STUB.test(code))
      .map(asFinding),
};

const DEBUGGERS: Record<string, RegExp> = {
  javascript: /(?<![.\w])debugger\s*(?:;|}|$)/,
  python: /(?<![.\w]|def )breakpoint\(\)|\b(?:i?pdb|pudb)\.set_trace\(/,
  go: /\bspew\.Dump\(|\bruntime\.Breakpoint\(/,
  rust: /\bdbg!\(/,
  php: /(?<![\w>:$]|function )(?:var_dump|dd|xdebug_break)\(/,
  ruby: /\bbinding\.(?:pry|irb|break)\b|^\s*(?:byebug|debugger)\s*$/,
  elixir: /\bIEx\.pry\b|\bdbg\(/,
  c: /\bDebugger\.(?:Break|Launch)\(|\b__debugbreak\(/,
};
const PRINT =
  /\bconsole\.(?:log|debug|dir)\(|(?<![.\w])(?:p?print|printf|puts)[( ]|\bfmt\.Print|\be?println!?\(|\bConsole\.Write/;
/** Most prints are a program's own output, so only one that opens as a probe does is a lead. */
const PROBE = /[( ]f?["'`](?:\W{0,3}(?:DEBUG|DBG|XXX)\b|>>>|!!!|@@@|(?:got )?here ?\d*!*["'`])/i;

export const debugging: Check = {
  kind: "debugging",
  title: "Leftover debugging",
  find: ({ files }) =>
    newLines(files, /debug|break|trace|dump|dbg|dd\(|pry|irb|byebug|console|print|puts/i)
      .filter(isDebugging)
      .map(asFinding),
};

function isDebugging({ file, code, text }: NewLine): boolean {
  const dialect = dialectOf(file.path);
  if (!dialect) return false;
  return (DEBUGGERS[dialect.name]?.test(code) ?? false) || (PRINT.test(code) && PROBE.test(text));
}

export const conflicts: Check = {
  kind: "conflict",
  title: "Conflict markers",
  find: ({ files }) =>
    newLines(files, /^<{7} /)
      .filter(({ file }) => /^>{7} /m.test(file.after ?? ""))
      .map(asFinding),
};
