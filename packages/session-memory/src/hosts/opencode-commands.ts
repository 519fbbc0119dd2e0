import { homedir } from "node:os";
import { join } from "node:path";
import { parseJsonc } from "@amk/core/text";
import * as v from "valibot";
import { commandFilesIn, FRONT_MATTER, matchTemplate, readSmallFile, type Template } from "./templates.js";
import { lenient, parsed, someText } from "./transcript.js";

const PLACEHOLDERS = { any: /(\$ARGUMENTS|\$\d+|!`[^`]{1,2000}`)/, words: /^\$/ };

const commands = lenient(v.record(v.string(), v.object({ template: someText })));
const settingsSchema = v.object({ command: commands, commands });

/** Turns a prompt back into what the user typed. */
export function promptRestorer(root: string | undefined): (prompt: string) => string {
  const own = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode");
  const folders = root === undefined ? [own] : [join(root, ".opencode"), own];
  const templates = [
    ...folders.flatMap(templatesIn),
    ...[...folders, root ?? []].flat().flatMap(templatesSetIn),
  ];
  return (prompt) => {
    const match = matchTemplate(prompt, templates, PLACEHOLDERS);
    return match ? `/${match.name} ${unquoted(match.words)}`.trim() : unquoted(prompt);
  };
}

/** `opencode run` puts quotation marks round an argument that has spaces. */
function unquoted(text: string): string {
  const inner = text.slice(1, -1);
  const isQuoted = text === `"${inner}"` && inner.includes(" ") && !/(?<!\\)"/.test(inner);
  return isQuoted ? inner.replaceAll('\\"', '"') : text;
}

function templatesIn(folder: string): Template[] {
  return ["commands", "command"]
    .flatMap((name) => commandFilesIn(join(folder, name), ".md"))
    .map(({ names, content }) => ({ name: names.join("/"), text: content.replace(FRONT_MATTER, "") }));
}

function templatesSetIn(folder: string): Template[] {
  return ["opencode.json", "opencode.jsonc"].flatMap((file) => {
    const settings = parsed(settingsSchema, settingsIn(join(folder, file)));
    return Object.entries({ ...settings?.command, ...settings?.commands }).flatMap(([name, { template }]) =>
      template ? { name, text: template } : [],
    );
  });
}

function settingsIn(file: string): unknown {
  try {
    return parseJsonc(readSmallFile(file) ?? "");
  } catch {
    return undefined; // OpenCode reports that itself.
  }
}
