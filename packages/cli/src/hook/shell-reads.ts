import { resolve } from "node:path";
import { readScript } from "../guard/script.js";
import { isFile } from "./is-file.js";

const READERS = new Set(["bat", "cat", "get-content", "head", "less", "more", "nl", "sed", "tail", "type"]);

/** The files that a shell command shows. Searching a file is not reading it. */
export function filesReadBy(command: string, cwd: string): string[] {
  const files: string[] = [];
  let folder = cwd;
  for (const { program, args } of readScript(command)) {
    if (program === "cd") folder = resolve(folder, args[0] ?? ".");
    if (READERS.has(program)) files.push(...args.map((argument) => resolve(folder, argument)));
  }
  return files.filter(isFile);
}
