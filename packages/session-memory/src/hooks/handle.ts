import type { HookEvent, Offer } from "@amk/core";
import type { Context } from "../context.js";
import { check, schemas } from "../inputs.js";
import { onPrompt } from "./prompt.js";

export async function handleHook(context: Context, event: HookEvent): Promise<Offer[]> {
  const conversation = check(schemas.conversation, event);
  const { capture, inject } = context.settings;

  // Only the prompt's handler holds up the user, so it alone is loaded in advance.
  switch (event.type) {
    case "prompt":
      return onPrompt(context, conversation, event.text);
    case "start":
      return inject ? (await import("./start.js")).onStart(context, conversation) : [];
    case "compacted":
      return inject ? (await import("./compacted.js")).onCompacted(context, conversation) : [];
    case "turn-end":
      if (capture) await (await import("./turn-end.js")).onTurnEnd(context, conversation, event);
      return [];
    default:
      return [];
  }
}
