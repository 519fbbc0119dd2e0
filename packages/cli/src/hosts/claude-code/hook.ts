import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { textAt } from "../payload.js";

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
  inject: (additionalContext, payload) => ({
    hookSpecificOutput: { hookEventName: eventName(payload), additionalContext },
  }),
  rule: ({ decision, reason }) => ({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: decision,
      permissionDecisionReason: reason,
    },
  }),
};
