import { SKILL_API_VERSION, type Skill, type SkillSource } from "@amk/core";
import type { Invocation } from "../arguments.js";

const OWN_COMMANDS = ["mcp", "usage"];

/** Commands about amk itself. No skill owns them, so they are never served to a model, nor counted as use. */
export const isOwnCommand = (name: string | undefined): boolean => OWN_COMMANDS.some((own) => own === name);

export function withOwnCommands(skills: SkillSource[], { words, root }: Invocation): SkillSource[] {
  async function own(): Promise<Skill> {
    const [{ mcp }, { usage }] = await Promise.all([import("./mcp.js"), import("./usage.js")]);
    return {
      apiVersion: SKILL_API_VERSION,
      name: "amk",
      description: "amk itself",
      operations: [mcp(root), usage],
      open: async () => ({ close() {} }),
    };
  }
  return isOwnCommand(words[0]) ? [own, ...skills] : [...skills, own];
}
