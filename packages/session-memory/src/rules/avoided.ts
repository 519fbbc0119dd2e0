import { posix } from "node:path";
import { tokenize } from "@amk/core/search";
import type { Subject } from "./subject.js";
import { RIVALS } from "./rivals.js";

/** Stand between the words of a command in a sentence: "never push directly to main". */
const PADDING =
  /^(?:ever|run|running|use|using|call|calling|do|doing|pass|execute|an?|the|to|on|with|into|directly|straight|plain|bare|raw|again|anymore|here|yourself|please|command|flag|branch|anything)$/;
/** Stands between "never" and the command in "I never want to see you run …". */
const LEAD_IN = /^(?:(?:ever|want|to|see|you|be|allowed|supposed|permitted|should|try) )+/;
/** What follows says where or why, and is no part of the command. */
const CIRCUMSTANCE = / (?:in|for|on|against|from|when|while|if|at|to|by|as|again|anymore)\b.*/;
/** Their arguments are what they look for or print. */
const READERS = /^(?:grep|rg|ag|echo|printf|cat|ls|which|man|find|head|tail|type)$/;
const SHORT_FLAGS: Record<string, string> = { "-f": "force", i: "install" };

/** Whether the rule says not to run `call`, which is a program and its arguments. */
export function forbids(subject: Subject, [path = "", ...args]: readonly string[]): boolean {
  const program = posix
    .basename(path)
    .toLowerCase()
    .replace(/(?<=pip|python)3$/, "");
  const words = [
    program,
    ...(READERS.test(program) ? args.filter((word) => word.startsWith("-")) : args),
  ].map((word) => word.toLowerCase());
  return (
    subject.rejected.flatMap(commandsIn).some((named) => isCallOf(named, words)) || isRival(subject, program)
  );
}

/** The readings of "never …" as a command, each as its words. */
function commandsIn(rejected: string): string[][] {
  const stretch = rejected.replace(LEAD_IN, "");
  const quoted = Array.from(stretch.matchAll(/[`"']([^`"']+)[`"']/g), ([, command = ""]) =>
    command.split(/\s+/),
  );
  const isRun = /^(?:ever )?(?:run|us|call|execut)\w* /.test(stretch);
  const bare = (
    isRun ? stretch.replace(CIRCUMSTANCE, "") : stretch.replace(/ (?:in|for|from|when|if) .*/, "")
  )
    .split(/ n?or |, /)
    .map((part) => part.split(/\s+|(?<=^force)-/).filter((word) => !PADDING.test(word)));
  return [...quoted, ...bare].filter((words) => words.length > 0);
}

function isCallOf(named: readonly string[], words: readonly string[]): boolean {
  const has = (among: readonly string[]) => (name: string) => among.some((word) => isSameWord(name, word));
  // One word could be any argument, so it must be the program, its subcommand, its script or a flag.
  const [program = "", ...rest] = words;
  const leading = [program, ...rest.filter((word) => word !== "run" && !word.startsWith("-")).slice(0, 1)];
  const isNamed =
    named.some(has(leading)) ||
    named.every((name) => name.startsWith("-") || has(rest.filter((word) => word.startsWith("-")))(name));
  return isNamed && named.every(has(words));
}

function isSameWord(name: string, word: string): boolean {
  const spelt = SHORT_FLAGS[word] ?? word.replace(/^--|^\.\//, "");
  const wanted = SHORT_FLAGS[name] ?? name.replace(/^--|^\.\//, "");
  if (wanted === spelt) return true;
  // "-rf" is "-fr", and "stop rebasing" names "rebase".
  if (/^-[a-z]+$/.test(wanted))
    return /^-[a-z]+$/.test(spelt) && Array.from(wanted).every((letter) => spelt.includes(letter));
  return /^[a-z]+ing$/.test(wanted) && tokenize(wanted).join() === tokenize(spelt).join();
}

/** "Always use pnpm" rules out npm, although it does not name it. */
function isRival({ chosen, isLimited }: Subject, program: string): boolean {
  const rivals =
    RIVALS.map(({ names, arePrograms }) => (arePrograms ? names.split(" ") : [])).find((group) =>
      group.includes(program),
    ) ?? [];
  const isChosen = (name: string) => tokenize(name).every((term) => chosen.includes(term));
  return !isLimited && !isChosen(program) && rivals.some(isChosen);
}
