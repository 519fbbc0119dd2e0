import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { outcomeInFields } from "../outcome.js";
import { objectAt, textAt } from "../payload.js";

/** These events come from amk's own plugin, which is in `public/assets`. */
export const opencode: Adapter = {
  read(payload) {
    const type = eventName(payload);
    switch (type) {
      case "start":
      case "compacted":
        return { type };
      case "prompt":
        return promptReport(payload);
      case "guard":
        return toolReport("before-tool", payload);
      case "touch":
      case "search":
      case "after-command":
        return toolReport("after-tool", payload);
      case "turn-end":
        return { type, text: textAt(payload, "text") };
      default:
        return undefined;
    }
  },
  outcome: (payload) => outcomeInFields(objectAt(payload, "tool_response")),
  inject: (context) => ({ context }),
  rule: (verdict) => verdict,
};
