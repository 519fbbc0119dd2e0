import { readFileSync, statSync } from "node:fs";
import { relative, sep } from "node:path";
import { filesIn } from "./folders.js";

/** A command that the user starts as `/name`, and whose template the host sends in its place. */
export interface Template {
  name: string;
  text: string;
}

/** The placeholders of one host's templates. */
export interface Placeholders {
  /** Matches any of them, as its only group. */
  any: RegExp;
  /** Matches those that stand for the user's words. */
  words: RegExp;
}

export const FRONT_MATTER = /^---\r?\n(?:.*\r?\n)*?---\r?\n/;

/** A template with less fixed text could match a prompt by chance. */
const MIN_FIXED_LENGTH = 12;
const MAX_FILE_BYTES = 200_000;

/** The first of `templates` that gives `prompt`, and the words that the user must have added. */
export function matchTemplate(prompt: string, templates: readonly Template[], placeholders: Placeholders) {
  // One template may be the start of another.
  for (const { name, text } of templates.toSorted((a, b) => b.text.length - a.text.length)) {
    const words = wordsIn(
      prompt.replaceAll("\r\n", "\n").trim(),
      text.replaceAll("\r\n", "\n"),
      placeholders,
    );
    if (words !== undefined) return { name, words };
  }
  return undefined;
}

function wordsIn(prompt: string, template: string, { any, words }: Placeholders): string | undefined {
  // Fixed text and placeholders take turns.
  const pieces = template.split(any).map((piece) => piece.trim());
  const fixed = pieces.filter((_, at) => at % 2 === 0);
  const [opening = ""] = fixed;
  if (fixed.join("").length < MIN_FIXED_LENGTH || !prompt.startsWith(opening)) return undefined;

  const said = new Set<string>();
  let from = opening.length;
  let holdsWords = false;
  for (let at = 1; at < pieces.length; at += 2) {
    const next = pieces[at + 1] ?? "";
    holdsWords ||= words.test(pieces[at] ?? "");
    const isLast = at + 2 === pieces.length;
    if (next === "" && !isLast) continue;
    const end = next === "" ? prompt.length : isLast ? prompt.lastIndexOf(next) : prompt.indexOf(next, from);
    if (end < from) return undefined;
    if (holdsWords) said.add(prompt.slice(from, end).trim());
    holdsWords = false;
    from = end + next.length;
  }
  // Where a template has no place for the user's words, hosts add them as a paragraph.
  const rest = prompt.slice(from);
  if (rest !== "" && !/^[ \t]*\n/.test(rest)) return undefined;
  return [...said, rest].join(" ").trim();
}

/** The files with `extension` in `folder` and below it, each with the folders and the name that make up its command. */
export function commandFilesIn(folder: string, extension: string): { names: string[]; content: string }[] {
  return filesIn(folder, 3, (name) => name.endsWith(extension)).flatMap((path) => {
    const content = readSmallFile(path);
    const names = relative(folder, path).slice(0, -extension.length).split(sep);
    return content === undefined ? [] : { names, content };
  });
}

export function readSmallFile(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES
      ? readFileSync(path, "utf8").trimStart()
      : undefined;
  } catch {
    return undefined; // The host cannot run it either.
  }
}
