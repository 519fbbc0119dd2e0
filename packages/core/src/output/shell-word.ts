/** One word of a command, in a POSIX shell. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./-][\p{L}\p{N}_./#@:+=,-]*$/u.test(text)
    ? text
    : `'${text.replaceAll("'", "'\\''")}'`;
}
