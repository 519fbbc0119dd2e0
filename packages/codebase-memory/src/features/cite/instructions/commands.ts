// Finds the shell commands in an instruction file. They are only read, and never run.
import { SHELLS, WRAPPER } from "../../../frameworks/toolchains.js";
import { joinPath } from "../../../languages/paths.js";
import type { Passage } from "./passages.js";

export interface Command {
  /** As it is written, without the commands that it is chained to. */
  text: string;
  /** The program, and then its arguments. */
  words: string[];
  /** Where it runs, as far as the document says. */
  folder: string;
  /** A `cd` on the same line leads there, so no other folder can be meant. */
  isPlaced: boolean;
  passage: Passage;
}

/** After these, a command runs in another repository or on another machine. */
const ELSEWHERE = /^(?:git clone|ssh|mkdir|docker (?:run|exec)|\S+ (?:create|new|init)\b|npx create-)/;

/** `home` is the document's folder. */
export function commandsIn(passages: readonly Passage[], home: string): Command[] {
  const commands: Command[] = [];
  let block: Passage["block"];
  let folder = home;
  let isElsewhere = false;

  for (const passage of passages) {
    if (!block || passage.block !== block) [block, folder, isElsewhere] = [passage.block, home, false];
    for (const line of linesIn(passage)) {
      let isPlaced = false;
      if (!block) folder = home;
      for (const part of line.split(/&&|\|\|?|;/)) {
        const text = part.replace(/^[\s(]+|[\s)\\]+$/g, "");
        const words = text
          .replace(WRAPPER, "")
          .split(/\s+/)
          .map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
        isElsewhere ||= ELSEWHERE.test(text) && !text.startsWith("mkdir -p");
        if (!isElsewhere) commands.push({ text, words, folder, isPlaced, passage });
        if (words[0] === "cd" && words[1]) {
          // Authors list "cd a && …" and "cd b && …" in one block, each from the same start.
          folder = joinPath(isPlaced || words[1].startsWith("..") ? folder : home, words[1]);
          isPlaced = true;
        }
      }
    }
  }
  return commands;
}

function linesIn({ text, block }: Passage): string[] {
  const lines = block
    ? [SHELLS.test(block.language) ? text : ""]
    : [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code).filter((code) => /\s/.test(code));
  return lines
    .map((line) =>
      line
        .trim()
        .replace(/^[$>%] /, "")
        .replace(/\s(#|\/\/).*/, ""),
    )
    .filter(Boolean);
}

/** Whether a word stands for itself, unlike `<name>`, `$TARGET` or `test:*`. */
export const isLiteral = (word: string): boolean =>
  /^[\w@.][\w@:./+-]*$/.test(word) && !/\.\.\.|:$/.test(word);

/** Splits arguments into the values of the given options, and the words that are no options. */
export function readArguments(words: readonly string[], valued: RegExp) {
  const options = new Map<string, string>();
  const operands: string[] = [];
  for (let at = 1; at < words.length && words[at] !== "--"; at++) {
    const word = words[at] ?? "";
    const [name = "", value] = word.split(/=(.*)/);
    if (!word.startsWith("-")) operands.push(word);
    else options.set(name, (value ?? (valued.test(name) ? words[++at] : "") ?? "").replace(/["']/g, ""));
  }
  const option = (...names: string[]) =>
    names.map((name) => options.get(name)).find((each) => each !== undefined);
  return { operands, option };
}
