import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { commandFilesIn, matchTemplate, type Template } from "./templates.js";

const PLACEHOLDERS = { any: /(\{\{args\}\}|[!@]\{(?:[^{}]|\{\{args\}\}){0,2000}\})/, words: /^\{\{/ };

export const geminiFolder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

/** Turns a prompt back into what the user typed. */
export function promptRestorer(root: string | undefined): (prompt: string) => string {
  const folders = [...(root === undefined ? [] : [join(root, ".gemini")]), geminiFolder()];
  const templates = folders.flatMap(templatesIn);
  return (prompt) => {
    const match = matchTemplate(prompt, templates, PLACEHOLDERS);
    if (!match) return prompt;
    // After a template with no place for the user's words, Gemini CLI adds the whole line.
    const command = `/${match.name}`;
    return match.words.startsWith(command) ? match.words : `${command} ${match.words}`.trim();
  };
}

function templatesIn(folder: string): Template[] {
  return commandFilesIn(join(folder, "commands"), ".toml").flatMap(({ names, content }) => {
    try {
      const { prompt } = parse(content);
      return typeof prompt === "string" ? { name: names.join(":"), text: prompt } : [];
    } catch {
      return []; // Gemini CLI skips it too.
    }
  });
}
