import { eventName, failureReport, promptReport, toolReport, type Adapter } from "../adapter.js";
import { outcomeInFields, outcomeInText } from "../outcome.js";
import { objectAt, textAt } from "../payload.js";

export const cursor: Adapter = {
  read(payload) {
    switch (eventName(payload)) {
      case "sessionStart":
        return { type: "start" };
      case "preCompact":
        return { type: "compacting" };
      case "beforeSubmitPrompt":
        return promptReport(payload);
      case "beforeShellExecution":
        return { type: "before-tool", call: { kind: "shell", command: textAt(payload, "command") ?? "" } };
      case "preToolUse":
        return toolReport("before-tool", payload);
      case "postToolUse":
        return toolReport("after-tool", payload);
      case "postToolUseFailure":
        return failureReport(payload);
      case "afterAgentResponse":
        return { type: "turn-end", text: textAt(payload, "text") };
      default:
        return undefined;
    }
  },
  outcome(payload) {
    if (eventName(payload) === "postToolUse") return outcomeInFields(objectAt(payload, "tool_output"));
    if (payload.failure_type !== "error" || payload.is_interrupt) return undefined;
    const output = textAt(payload, "error_message") ?? "";
    return outcomeInText(output, /^Command failed with exit code (\d+)/) ?? { status: 1, output };
  },
  inject: (context, payload) => ({
    ...(eventName(payload) === "beforeSubmitPrompt" && { continue: true }),
    additional_context: context,
  }),
  rule({ decision, reason }, payload) {
    if (decision === "ask" && eventName(payload) !== "beforeShellExecution") return undefined;
    return { permission: decision, user_message: reason, agent_message: reason };
  },
  defers: ["compacted"],
  isSender: (payload) => "cursor_version" in payload,
  needsReply: true,
};
