import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { claudeCode } from "../claude-code/hook.js";
import { textAt } from "../payload.js";

export const gemini: Adapter = {
  ...claudeCode,
  read(payload) {
    switch (eventName(payload)) {
      case "SessionStart":
        return { type: "start" };
      case "BeforeAgent":
        return promptReport(payload);
      case "BeforeTool":
        return toolReport("before-tool", payload);
      case "AfterTool":
        return toolReport("after-tool", payload);
      case "AfterAgent":
        return { type: "turn-end", text: textAt(payload, "prompt_response") };
      default:
        return undefined;
    }
  },
  rule: ({ decision, reason }) => ({ decision, reason }),
  needsReply: true,
};
