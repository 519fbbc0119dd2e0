import { resolve } from "node:path";
import { isFile } from "./is-file.js";

const MENTION = /(?<![^\s(])@(?:"([^"\n]{1,300})"|((?:\\ |\S){1,300}))/g;
const MAX_MENTIONS = 50;

/** The files that a prompt attaches as `@path`. The host puts them before the agent with no tool call. */
export function filesMentionedIn(prompt: string, cwd: string): string[] {
  return [...prompt.matchAll(MENTION)].slice(0, MAX_MENTIONS).flatMap(([, quoted, bare = ""]) => {
    const path = quoted ?? bare.replaceAll("\\ ", " ");
    // A range of lines, or the sentence's punctuation, may follow the path.
    const spellings = [path, path.replace(/(?:#L?\d[\dL-]*|:\d[\d:-]*)?(?:'s)?[.,;:!?)]*$/, "")];
    return spellings.map((each) => resolve(cwd, each)).find(isFile) ?? [];
  });
}
