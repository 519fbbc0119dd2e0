import { SKILL_API_VERSION, type Skill, type SkillSource } from "@amk/core";
import type { Invocation } from "../arguments.js";
import type { Terminal } from "../terminal.js";

const OWN_COMMANDS = ["init", "doctor", "uninstall", "hook", "mcp", "usage"];

/** Commands about amk itself. No skill owns them, so they are never served to a model, nor counted as use. */
export const isOwnCommand = (name: string | undefined): boolean => OWN_COMMANDS.some((own) => own === name);

export function withOwnCommands(
  skills: SkillSource[],
  { words, root }: Invocation,
  terminal: Terminal,
): SkillSource[] {
  async function own(): Promise<Skill> {
    const [{ init }, { doctor }, { uninstall }, { hook }, { mcp }, { usage }] = await Promise.all([
      import("./init.js"),
      import("./doctor.js"),
      import("./uninstall.js"),
      import("./hook.js"),
      import("./mcp.js"),
      import("./usage.js"),
    ]);
    return {
      apiVersion: SKILL_API_VERSION,
      name: "amk",
      description: "amk itself",
      operations: [init(terminal), doctor, uninstall, hook, mcp(root), usage],
      open: async () => ({ close() {} }),
    };
  }
  const source = Object.assign(own, { hasEmbedder: false });
  return isOwnCommand(words[0]) ? [source, ...skills] : [...skills, source];
}
