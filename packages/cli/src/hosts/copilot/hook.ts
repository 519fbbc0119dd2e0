import { eventName, type Adapter } from "../adapter.js";
import { claudeCode } from "../claude-code/hook.js";
import { outcomeInText } from "../outcome.js";
import { objectAt, textAt, type Payload } from "../payload.js";

/** The last line of a result, in Copilot CLI's words or in VS Code's. */
const EXIT_CODE = /(?:<[^<>\n]{0,80} with exit code|Command exited with code) (\d+)>?\s*$/;

/** Copilot CLI reads a reply's top level, and VS Code reads Claude Code's form, so each reply has both. */
export const copilot: Adapter = {
  read(sent) {
    const payload = named(sent);
    if (eventName(payload) === "PreCompact") return { type: "compacting" };
    // Copilot CLI runs the first prompt's hook beside this one, and a conversation with a prompt is no longer new.
    const hasPrompt = textAt(payload, "initial_prompt", "initialPrompt") !== undefined;
    if (eventName(payload) === "SessionStart" && payload.source === "new" && hasPrompt) return undefined;
    return claudeCode.read(payload);
  },
  defers: ["start", "compacted"],
  outcome(payload) {
    const result = objectAt(payload, "tool_result", "toolResult");
    const text =
      textAt(result, "text_result_for_llm", "textResultForLlm") ?? textAt(payload, "tool_response");
    return outcomeInText(text, EXIT_CODE);
  },
  inject: (context, payload) => ({
    additionalContext: context,
    ...claudeCode.inject(context, named(payload)),
  }),
  rule: (verdict, payload) => ({
    permissionDecision: verdict.decision,
    permissionDecisionReason: verdict.reason,
    ...claudeCode.rule(verdict, payload),
  }),
  isSender: (payload) => "timestamp" in payload,
};

/** A hook that is configured under a camelCase key receives no event name, so the event is inferred from the fields. */
const EVENT_BY_FIELD = [
  ["toolResult", "PostToolUse"],
  ["toolName", "PreToolUse"],
  ["stopReason", "Stop"],
  ["source", "SessionStart"],
  ["prompt", "UserPromptSubmit"],
] as const;

function named(payload: Payload): Payload {
  const name = eventName(payload) ?? EVENT_BY_FIELD.find(([field]) => field in payload)?.[1];
  return { ...payload, hook_event_name: name };
}
