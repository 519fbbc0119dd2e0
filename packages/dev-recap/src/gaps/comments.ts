import { dialectOf } from "@amk/core/source";

/** Gives a file's lines twice: once with only its code left, and once with only its comments. Columns do not move. */
export function separateComments(path: string, text: string): { code: string[]; comments: string[] } {
  const blank = (part: string) => part.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
  const dialect = dialectOf(path, { withData: true });
  if (!dialect) return { code: [], comments: [] };

  let [code, comments, copied] = ["", "", 0];
  for (const { 0: token, index, groups } of text.matchAll(dialect.token)) {
    const between = text.slice(copied, index);
    code += between + blank(token);
    comments += blank(between) + (groups?.comment ?? blank(token));
    copied = index + token.length;
  }
  return { code: (code + text.slice(copied)).split("\n"), comments: comments.split("\n") };
}
