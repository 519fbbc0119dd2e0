// Viewing and editing a file's text. The answers have the form that Anthropic documents, which its models expect.
import { AmkError } from "@amk/core";
import type { CommandNamed } from "./commands.js";

/** The SDK shows the model only the message, so that says all that it needs. */
export function refusal(message: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint: "Give this message to the model." });
}

function numbered(lines: readonly string[], first: number, last: number): string {
  return lines
    .slice(first - 1, last)
    .map((line, at) => `${String(first + at).padStart(6)}\t${line}`)
    .join("\n");
}

export function viewText(text: string, { path, view_range }: CommandNamed<"view">): string {
  const lines = text.split("\n");
  const [from, to] = view_range ?? [1, -1];
  const [first, last] = [Math.max(1, from), to === -1 ? lines.length : to];
  if (first > lines.length || last < first)
    throw refusal(`Invalid \`view_range\`: [${from}, ${to}]. The file has the lines 1 to ${lines.length}.`);
  return `Here's the content of ${path} with line numbers:\n${numbered(lines, first, last)}`;
}

/** The new text, and the number of the first line that changed. */
export function replaceOnce(text: string, { path, old_str, new_str }: CommandNamed<"str_replace">) {
  if (old_str === "" && text !== "") throw refusal("No replacement was performed, because old_str is empty.");
  const [before = "", ...rest] = old_str === "" ? ["", ""] : text.split(old_str);
  const breaksIn = (part: string) => part.split("\n").length - 1;
  const line = breaksIn(before) + 1;
  if (rest.length === 0)
    throw refusal(`No replacement was performed, old_str \`${old_str}\` did not appear verbatim in ${path}.`);
  if (rest.length > 1) {
    let next = line;
    const lines = new Set([
      line,
      ...rest.slice(0, -1).map((between) => (next += breaksIn(old_str + between))),
    ]);
    throw refusal(
      `No replacement was performed. Multiple occurrences of old_str \`${old_str}\` in lines: ${[...lines].join(", ")}. Please ensure it is unique`,
    );
  }
  return { text: before + new_str + rest.join(""), line };
}

export function describeEdit(text: string, line: number): string {
  const snippet = numbered(text.split("\n"), Math.max(1, line - 2), line + 2);
  return `The memory file has been edited. Here is the snippet showing the change (with line numbers):\n${snippet}`;
}

export function insertLines(text: string, { insert_line, insert_text }: CommandNamed<"insert">): string {
  const lines = text.split("\n");
  if (insert_line < 0 || insert_line > lines.length) {
    throw refusal(
      `Invalid \`insert_line\` parameter: ${insert_line}. It should be within the range of lines of the file: [0, ${lines.length}]`,
    );
  }
  return lines.toSpliced(insert_line, 0, insert_text.replace(/\n$/, "")).join("\n");
}
