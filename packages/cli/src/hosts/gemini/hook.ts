import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { claudeCode } from "../claude-code/hook.js";
import { outcomeInText } from "../outcome.js";
import { objectAt, textAt } from "../payload.js";

/** Gemini CLI puts the files that a prompt names with "@" after this line. */
const ATTACHMENTS = "\n--- Content from referenced files ---";
/** Under `-p` it puts other hooks' text before the prompt. */
const HOOK_TEXT = /^<hook_context>[^<]*<\/hook_context>\s*/;

export const gemini: Adapter = {
  ...claudeCode,
  complete: async (payload) =>
    eventName(payload) === "SessionStart" ? payload : (await import("./transcript.js")).completed(payload),
  read(payload) {
    switch (eventName(payload)) {
      case "SessionStart":
        // Under `-p`, text would go before the prompt. There it hides a command, and an "@" in it attaches a file.
        return { type: "starting" };
      case "BeforeAgent": {
        const [typed = ""] = (textAt(payload, "prompt") ?? "").split(ATTACHMENTS, 1);
        return promptReport({ prompt: typed.replace(HOOK_TEXT, "") });
      }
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
  defers: ["start", "compacted"],
  lostContract: undefined,
  // A headless run would wait for the answer for ever.
  rule: ({ decision, reason }, payload) =>
    decision === "ask" && !payload.is_interactive
      ? { decision: "deny", reason: `${reason} Nobody can approve it in this run, so tell the user.` }
      : { decision, reason },
  needsReply: true,
};
