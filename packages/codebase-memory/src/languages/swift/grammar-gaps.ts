import { blank } from "../blank.js";

const underscored = (text: string) => text.replace(/\W/g, "_");

/** Valid Swift that the grammar cannot read, each with a spelling of the same length that it can. */
const GAPS: [written: RegExp, repair: (text: string) => string][] = [
  [/\((?<=@\w+\()\)(?=\s*\n)|@available\([^()]*\)(?=\s*#Preview)/g, blank],
  // The grammar often fails at `#`, so checks, selectors and macros are read as calls.
  [
    /#(?:un)?available\s*\([^()]*\)/g,
    (text) => text.replace(/[^\n]+/g, (line, at) => (at ? blank : underscored)(line)),
  ],
  [/(?<=#selector\()[gs]etter:/g, blank],
  [/(?<![\w"#\\])(#+)"(?!""\r?\n)[^\n]*?"\1/g, (text) => `"${underscored(text.slice(2))}"`],
  [/(?<![\w"#\\])(#+)"""[^]*?"""\1/g, (text) => `"${underscored(text.slice(2))}"`],
  [/(?<![\w"#\\])#(?=[A-Za-z]\w*\s*[({<]|_\w|(?:file|line|function|column|isolation)\b)/g, underscored],
  [/(?<=\bthrows)\([\w. ]+\)/g, blank],
  // The empty tuple as a value.
  [/(?<=(?:[\w.]\(|\b(?:return|in) |(?:\(|, )\w+: |[^=]= ))\(\)(?=[ \t]*(?:[,)}\n\r]|$))/g, underscored],
  [/\((?:@\w+(?:\(c\))? ?)*\([\w ,.?]*\) -> [\w.?]+\)(?=\.self\b)/g, underscored],
  [/@MainActor(?= func\b)/g, blank],
  [/\r?\n(?=[ \t]*& [A-Z])/g, (text) => " ".repeat(text.length)],
  // The grammar would read the block after an awaited condition as a trailing closure.
  [/\bawait(?= )/g, blank],
  [/\b(?:isolated(?= deinit\b)|nonisolated\(nonsending\)|unsafe(?= [a-zA-Z_]))/g, blank],
];

export function repairSwift(source: string): string {
  return GAPS.reduce((text, [written, repair]) => text.replace(written, repair), source);
}
