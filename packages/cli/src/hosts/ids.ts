export const HOST_IDS = [
  "claude-code",
  "claude-desktop",
  "codex",
  "cursor",
  "copilot",
  "gemini",
  "opencode",
] as const;
export type HostId = (typeof HOST_IDS)[number];

/** The host in whose format a team writes its subagents and commands. */
export const DEFINITION_FORMAT = "claude-code";

/** The hosts that can run hooks. */
export const hookHostIds = () => HOST_IDS.filter((id) => id !== "claude-desktop");

/** Claude Code puts the project's folder in this variable, and Cursor and Gemini CLI copy that. */
export const PROJECT_VARIABLE = "CLAUDE_PROJECT_DIR";

/** Stands for `amk mcp --lean` in a team's settings, since a teammate's older amk would refuse that option and not start. */
export const LEAN_VARIABLE = "AMK_MCP_LEAN";
