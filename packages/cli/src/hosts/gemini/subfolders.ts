import { homedir } from "node:os";
import { join } from "node:path";
import { digestOf, type Part } from "../../edits/part.js";
import { PROJECT_VARIABLE } from "../ids.js";
import { isPayload, listAt, objectAt } from "../payload.js";

export const SETTINGS_FILE = ".gemini/settings.json";
const COPIED = /^\.gemini\/((?:agents|commands)\/.+)|^\.agents\/(skills\/.+)/;

export const geminiFolder = (): string => join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini");

export const extensionName = (root: string): string => `amk-${digestOf(root).slice(0, 8)}`;

/**
 * Gemini CLI reads a project's settings, commands and skills only in the folder where it starts. This gives it the
 * same as an extension of the user's, which is enabled below this project's root and nowhere else.
 */
export function extensionFor(inProject: readonly Part[], root: string): Part[] {
  const name = extensionName(root);
  const extensions = join(geminiFolder(), "extensions");
  const json = (path: string, value: object): Part => ({
    path: join(extensions, name, path),
    kind: "file",
    content: `${JSON.stringify(value, null, 2)}\n`,
  });

  // Even if it is enabled elsewhere, it starts only this project's launcher.
  const env = { [PROJECT_VARIABLE]: root };
  const pinned = (entry: unknown) =>
    isPayload(entry) ? { ...entry, env: { ...objectAt(entry, "env"), ...env } } : { env };
  const settings = inProject.filter(({ path }) => path === SETTINGS_FILE);
  const servers = settings.flatMap((part) =>
    part.kind === "member" ? [[part.at.at(-1), pinned(part.value)]] : [],
  );
  const hooks = settings.flatMap((part) =>
    part.kind === "hook" && isPayload(part.value)
      ? [[part.at.at(-1), [{ ...part.value, hooks: listAt(part.value, "hooks").map(pinned) }]]]
      : [],
  );
  const copies = inProject.flatMap((part) => {
    const [, command, skill] = COPIED.exec(part.path) ?? [];
    const path = command ?? skill;
    return path === undefined ? [] : { ...part, path: join(extensions, name, path) };
  });

  // The last rule that matches wins.
  const folder = `/${root.replaceAll("\\", "/").replace(/^\//, "")}/`;
  const overrides = ["!/*", `${folder}*`, `!${folder}`];
  return [
    json("gemini-extension.json", {
      name,
      version: "1.0.0",
      description: `amk in the subfolders of ${root}`,
      mcpServers: Object.fromEntries(servers),
    }),
    json("hooks/hooks.json", { hooks: Object.fromEntries(hooks) }),
    ...copies,
    { path: join(extensions, "extension-enablement.json"), kind: "member", at: [name], value: { overrides } },
  ];
}
