import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { textAt } from "../payload.js";

export const cursor: Adapter = {
  read(payload) {
    switch (eventName(payload)) {
      case "sessionStart":
        return { type: "start" };
      case "beforeSubmitPrompt":
        return promptReport(payload);
      case "beforeShellExecution":
        return { type: "before-tool", call: { kind: "shell", command: textAt(payload, "command") ?? "" } };
      case "preToolUse":
        return toolReport("before-tool", payload);
      case "postToolUse":
        return toolReport("after-tool", payload);
      case "afterAgentResponse":
        return { type: "turn-end", text: textAt(payload, "text") };
      default:
        return undefined;
    }
  },
  inject: (context, payload) => ({
    ...(eventName(payload) === "beforeSubmitPrompt" && { continue: true }),
    additional_context: context,
  }),
  rule({ decision, reason }, payload) {
    if (decision === "ask" && eventName(payload) !== "beforeShellExecution") return undefined;
    return { permission: decision, user_message: reason, agent_message: reason };
  },
  isSender: (payload) => "cursor_version" in payload,
  needsReply: true,
};
