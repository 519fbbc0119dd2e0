import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { claudeCode } from "../claude-code/hook.js";
import { outcomeInText } from "../outcome.js";
import { objectAt, textAt } from "../payload.js";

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
  outcome(payload) {
    const text = textAt(objectAt(payload, "tool_response"), "llmContent") ?? "";
    const result = text
      .replace(/^<untrusted_context>\n|\n<\/untrusted_context>$/g, "")
      .replace(/\nProcess Group PGID: \d+$/, "")
      .replace(/\nBackground PIDs: .*$/, "");
    if (!result.startsWith("Output: ") || /\nSignal: .*$/.test(result)) return undefined;
    const output = result.replace(/^Output: (?:\(empty\))?/, "");
    // Gemini CLI states an exit code only when it is not 0.
    return outcomeInText(output, /\nExit Code: (\d+)$/) ?? { status: 0, output };
  },
  injectsBeforeTool: false,
  rule: ({ decision, reason }) => ({ decision, reason }),
  needsReply: true,
};
