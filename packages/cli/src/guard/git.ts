import type { Call } from "./script.js";

/** git's own options that take their value as the next word. */
const VALUED = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"];

export function isForcePush(call: Call): boolean {
  const args = argumentsOf(call, "push").filter(
    (_, index, all) => !["-o", "--push-option"].includes(all[index - 1] ?? ""),
  );
  const hasLetter = (letter: string) =>
    args.some((argument) => /^-[^-o]*/.exec(argument)?.[0].includes(letter));
  if (hasLetter("n") || args.includes("--dry-run") || args.includes("--help")) return false;
  // git accepts the start of a long option, and a plus before a refspec forces it.
  return hasLetter("f") || args.some((argument) => /^(--force$|--force-w|--mi|\+)/.test(argument));
}

export function isHardReset(call: Call): boolean {
  const args = argumentsOf(call, "reset");
  const options = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  return options.some((option) => /^--h(a|ar|ard)?$/.test(option));
}

/** What follows `subcommand`, or nothing if the call is not that git command. */
function argumentsOf({ program, args }: Call, subcommand: string): string[] {
  let at = 0;
  while (args[at]?.startsWith("-")) at += VALUED.includes(args[at] ?? "") ? 2 : 1;
  return program === "git" && args[at] === subcommand ? args.slice(at + 1) : [];
}
