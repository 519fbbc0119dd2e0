/** The hosts that hand a hook a command's template. Each is loaded only for its own prompts. */
const RESTORERS = new Map([
  ["copilot", () => import("./copilot-commands.js")],
  ["gemini", () => import("./gemini-commands.js")],
  ["opencode", () => import("./opencode-commands.js")],
]);

/** What the user typed to send `prompt`. A command's template is its author's words, and must make no memory or rule. */
export async function promptAsTyped(
  host: string | null | undefined,
  prompt: string,
  root: string | undefined,
): Promise<string> {
  const restorer = await RESTORERS.get(host ?? "")?.();
  return restorer ? restorer.promptRestorer(root)(prompt) : prompt;
}
