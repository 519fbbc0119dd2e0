import type { Adapter } from "../adapter.js";
import { claudeCode } from "../claude-code/hook.js";

export const codex: Adapter = {
  ...claudeCode,
  outcome: async (payload) => (await import("./outcome.js")).outcomeOf(payload),
  // Some releases of Codex fail a hook that adds context before a tool.
  injectsBeforeTool: false,
  lostContract: undefined,
  // Codex would log "ask" as a failure of the hook, and run the tool.
  rule: (verdict, payload) => (verdict.decision === "deny" ? claudeCode.rule(verdict, payload) : undefined),
};
