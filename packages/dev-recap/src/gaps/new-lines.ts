import type { WorkFile } from "../work/work.js";
import { separateComments } from "./comments.js";

export interface NewLine {
  file: WorkFile;
  line: number;
  text: string;
  /** The line without its comments and strings. */
  code: string;
  comment: string;
}

/** The added lines that hold `cue`. A line that the work only moved or indented, even to another file, is not new. */
export function newLines(files: readonly WorkFile[], cue: RegExp): NewLine[] {
  const removed = files.flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.removed));
  const wasRemoved = spender(removed.filter((text) => cue.test(text)).map((text) => text.trim()));

  return files.flatMap((file) => {
    const added = file.hunks
      .flatMap((hunk) => hunk.added.map((text, at) => ({ text, line: hunk.line + at })))
      .filter(({ text }) => cue.test(text) && !wasRemoved(text.trim()));
    if (added.length === 0) return [];
    const { code, comments } = separateComments(file.path, file.after ?? "");
    return added.map(({ text, line }) => ({
      file,
      line,
      text,
      code: code[line - 1] ?? "",
      comment: comments[line - 1] ?? "",
    }));
  });
}

/** Tells whether a key is among `keys`, and uses that one up. */
export function spender(keys: readonly string[]): (key: string) => boolean {
  const left = new Map<string, number>();
  for (const key of keys) left.set(key, (left.get(key) ?? 0) + 1);
  return (key) => {
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count > 0;
  };
}
