import { eventName, promptReport, toolReport, type Adapter } from "../adapter.js";
import { textAt } from "../payload.js";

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
        return toolReport("after-tool", payload);
      case "turn-end":
        return { type, text: textAt(payload, "text") };
      default:
        return undefined;
    }
  },
  inject: (context) => ({ context }),
  rule: (verdict) => verdict,
};
