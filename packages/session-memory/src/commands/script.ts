import { parse, type Command, type SyntaxNode } from "unbash";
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

interface Position {
  isStatusHidden: boolean;
  isOutputHidden: boolean;
}

/** Filters that leave the end of the output, where programs report a failure. */
const KEEPS_END = new Set(["cat", "tail", "tee"]);

/** The steps of a Bash script, in order. What is inside a loop or a condition may not have run, and is left out. */
export function stepsOf(source: string): Step[] {
  return stepsIn(parse(source), source, { isStatusHidden: false, isOutputHidden: false });
}

function stepsIn(node: SyntaxNode, source: string, position: Position): Step[] {
  const within = (child: SyntaxNode, hidesStatus = false, hidesOutput = false) =>
    stepsIn(child, source, {
      isStatusHidden: position.isStatusHidden || hidesStatus,
      isOutputHidden: position.isOutputHidden || hidesOutput,
    });

  switch (node.type) {
    case "Script":
    case "CompoundList":
      return node.commands.flatMap((child, index) => within(child, index < node.commands.length - 1));
    case "Statement":
      return within(node.command, node.background, node.background);
    case "AndOr":
      return node.commands.flatMap((child, index) => within(child, node.operators.includes("||", index)));
    case "Pipeline":
      return node.commands.flatMap((child, index) => {
        const filters = node.commands.slice(index + 1);
        const keepsEnd = filters.every(
          (each) => each.type === "Command" && KEEPS_END.has(each.name?.value ?? ""),
        );
        return within(child, filters.length > 0, !keepsEnd);
      });
    case "Subshell":
    case "BraceGroup":
      return within(node.body);
    case "Redirected":
      return within(node.command);
    case "Command":
      return [stepOf(node, source, position)];
    default:
      return [];
  }
}

function stepOf(command: Command, source: string, position: Position): Step {
  const words = [command.name ?? [], command.args]
    .flat()
    .map((word) => (word.type === "Word" ? word.value : word.text));
  const targets = command.redirects.flatMap((redirect) =>
    redirect.type === "Redirect" && /^&?>[>|]?$/.test(redirect.operator)
      ? (redirect.target?.value ?? [])
      : [],
  );
  return {
    ...classify(words, { writesFile: targets.some((target) => target !== "/dev/null") }),
    text: source
      .slice(command.pos, command.end)
      .replace(/\s+2>&1\b/, "")
      .trim(),
    isStatusHidden: position.isStatusHidden,
    isOutputHidden: position.isOutputHidden || targets.length > 0,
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
