import { relative } from "node:path";
import { eventName, failureReport, promptReport, toolReport, type Adapter } from "../adapter.js";
import { PROJECT_VARIABLE } from "../ids.js";
import { outcomeInText, outputIn } from "../outcome.js";
import { objectAt, textAt } from "../payload.js";

export const claudeCode: Adapter = {
  read(payload) {
    switch (eventName(payload)) {
      case "SessionStart":
        return { type: payload.source === "compact" ? "compacted" : "start" };
      case "UserPromptSubmit":
        return payload.source === "system" ? undefined : promptReport(payload);
      case "PreToolUse":
        return toolReport("before-tool", payload);
      case "PostToolUse":
        return toolReport("after-tool", payload);
      case "PostToolUseFailure":
        return failureReport(payload);
      case "Stop": {
        const text = textAt(payload, "last_assistant_message");
        const transcript = textAt(payload, "transcript_path", "transcriptPath");
        const readTurn = async () => (await import("./transcript.js")).lastTurnIn(transcript);
        return { type: "turn-end", text, readTurn };
      }
      default:
        return undefined;
    }
  },
  outcome(payload) {
    if (eventName(payload) === "PostToolUseFailure")
      return payload.is_interrupt
        ? undefined
        : outcomeInText(textAt(payload, "error"), /^Exit code (\d+)\n?/);
    // The other event stands for success, unless the command was stopped or goes on in the background.
    const result = objectAt(payload, "tool_response");
    const hasEnded = "stdout" in result && !result.interrupted && !result.backgroundTaskId;
    return hasEnded ? { status: 0, output: outputIn(result) } : undefined;
  },
  inject: (additionalContext, payload) => ({
    hookSpecificOutput: { hookEventName: eventName(payload), additionalContext },
  }),
  injectsBeforeTool: true,
  async lostContract({ source }, root) {
    const folder = process.env[PROJECT_VARIABLE];
    // A conversation that is resumed or forked has the contract from its first start.
    if (!folder || relative(root, folder) === "" || source === "resume" || source === "fork")
      return undefined;
    return (await import("./contract.js")).contractLostIn(folder, root);
  },
  rule: ({ decision, reason }) => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: decision,
      permissionDecisionReason: reason,
    },
  }),
};
