import { parseScript, type Flow, type SimpleCommand } from "@amk/core/shell";
import { classify, type Action } from "./actions.js";

/** One simple command of a script. */
export interface Step extends Action {
  /** As it was written. */
  text: string;
  /** Whether the script's exit code could be 0 although this step failed. */
  isStatusHidden: boolean;
  /** Whether its output goes to a file, or through a filter that may drop an error. */
  isOutputHidden: boolean;
}

/** Filters that leave the end of the output, where programs report a failure. */
const KEEPS_END = new Set(["cat", "tail", "tee"]);

/** The steps of a Bash script, in order. What is inside a loop or a condition may not have run, and is left out. */
export function stepsOf(source: string): Step[] {
  return parseScript(source).commands.flatMap((command) =>
    command.flow ? stepOf(command, command.flow) : [],
  );
}

function stepOf(
  { words, text, outputs }: SimpleCommand,
  { isStatusHidden, isInBackground, filters }: Flow,
): Step {
  const files = outputs.filter(({ operator }) => /^&?>[>|]?$/.test(operator));
  return {
    ...classify(words, { writesFile: files.some(({ target }) => target !== "/dev/null") }),
    text: text.replace(/\s+2>&1\b/, "").trim(),
    isStatusHidden,
    isOutputHidden: isInBackground || files.length > 0 || !filters.every((name) => KEEPS_END.has(name)),
  };
}

/** A here-document is usually the content of a file, which amk does not keep. */
export function withoutHereDocuments(source: string): string {
  let delimiter: string | undefined;
  const lines = source.split("\n").filter((line) => {
    if (delimiter === undefined) {
      delimiter = /(?<!<)<<-? ?\\?["']?([A-Za-z_][\w-]*)/.exec(line)?.[1];
      return true;
    }
    if (line.trim() !== delimiter) return false;
    delimiter = undefined;
    return true;
  });
  return lines.join("\n");
}

/** Takes the `cd` commands off the start of a script. */
export function withoutLeadingCd(source: string): { folders: string[]; rest: string } {
  const [whole, ...spellings] =
    /^cd +(?:"([^"$`]+)"|'([^']+)'|([^\s"'$`;&|~]+)) *(?:&&|;|\n)\s*(?=\S)/.exec(source) ?? [];
  if (whole === undefined) return { folders: [], rest: source };
  const { folders, rest } = withoutLeadingCd(source.slice(whole.length));
  return { folders: [spellings.join(""), ...folders], rest };
}
