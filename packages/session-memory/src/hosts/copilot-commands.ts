import { join } from "node:path";
import { FRONT_MATTER, matchTemplate, readSmallFile } from "./templates.js";

const INVOCATION =
  /^The user explicitly invoked the "(\/[^"\s]+)" skill\..*\s+<skill-context .*\n(?:Base directory for this skill: (.*)\n)?([^]*)<\/skill-context>\s*$/;
const PLACEHOLDERS = { any: /(\$ARGUMENTS(?:\[\d+\])?|\$\d+)/, words: /^\$/ };
/** This follows a skill that has no place for the user's words. */
const ARGUMENTS = "\nARGUMENTS: ";

/** Turns a prompt back into what the user typed. Copilot CLI's commands are skills. */
export function promptRestorer(): (prompt: string) => string {
  return (prompt) => {
    const [, command, folder, body = ""] = INVOCATION.exec(prompt) ?? [];
    return command === undefined ? prompt : `${command} ${wordsIn(body, folder)}`.trim();
  };
}

function wordsIn(body: string, folder: string | undefined): string {
  const text = folder && readSmallFile(join(folder, "SKILL.md"))?.replace(FRONT_MATTER, "");
  if (text && PLACEHOLDERS.any.test(text))
    return matchTemplate(body, [{ name: "", text }], PLACEHOLDERS)?.words ?? "";
  const start = body.lastIndexOf(ARGUMENTS);
  return start < 0 ? "" : body.slice(start + ARGUMENTS.length);
}
