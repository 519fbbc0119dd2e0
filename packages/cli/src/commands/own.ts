import { SKILL_API_VERSION, type Operation, type Skill, type SkillSource } from "@amk/core";
import type { Invocation } from "../arguments.js";
import type { Terminal } from "../terminal.js";

type Loader = (setting: { terminal: Terminal; root: string | undefined }) => Promise<Operation>;

const OWN_COMMANDS = new Map<string | undefined, Loader>([
  ["init", async ({ terminal }) => (await import("./init.js")).init(terminal)],
  ["doctor", async () => (await import("./doctor.js")).doctor],
  ["uninstall", async () => (await import("./uninstall.js")).uninstall],
  ["hook", async () => (await import("./hook.js")).hook],
  ["mcp", async ({ root }) => (await import("./mcp.js")).mcp(root)],
  ["usage", async () => (await import("./usage.js")).usage],
  ["backup", async ({ terminal }) => (await import("./backup.js")).backup(terminal)],
  ["restore", async ({ terminal }) => (await import("./backup.js")).restore(terminal)],
]);

/** Commands about amk itself. No skill owns them, so they are never served to a model, nor counted as use. */
export const isOwnCommand = (name: string | undefined): boolean => OWN_COMMANDS.has(name);

export function withOwnCommands(
  skills: SkillSource[],
  { words, root }: Invocation,
  terminal: Terminal,
): SkillSource[] {
  const named = OWN_COMMANDS.get(words[0]);
  async function own(): Promise<Skill> {
    const loaders = named ? [named] : [...OWN_COMMANDS.values()];
    return {
      apiVersion: SKILL_API_VERSION,
      name: "amk",
      description: "amk itself",
      operations: await Promise.all(loaders.map((load) => load({ terminal, root }))),
      forget: async (request) => (await import("../backup/set-aside.js")).forgetInSetAside(request),
      open: async () => ({ close() {} }),
    };
  }
  const source = Object.assign(own, { hasEmbedder: false });
  return named ? [source, ...skills] : [...skills, source];
}
