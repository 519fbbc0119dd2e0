import type { HookEvent, Offer } from "@amk/core";
import type { Context } from "../context.js";
import { check, schemas } from "../inputs.js";
import { momentSchema } from "./event.js";
import { offerGeneralRules, onCommand } from "./rules.js";

export function handleHook(context: Context, event: HookEvent): Promise<Offer[]> {
  return context.store.searchingOnce(() => dispatch(context, event));
}

/** A hook is a process of its own, so it loads only the code for its event. */
async function dispatch(context: Context, event: HookEvent): Promise<Offer[]> {
  check(momentSchema, event);
  const conversation = check(schemas.conversation, event);
  const { capture, inject } = context.settings;

  switch (event.type) {
    case "prompt":
      return (await import("./prompt.js")).onPrompt(context, conversation, event);
    case "start":
      if (!inject) return [];
      return [
        ...(await (await import("./start.js")).onStart(context, conversation)),
        ...(await offerGeneralRules(context, conversation.session)),
      ];
    case "compacted":
      return inject ? (await import("./compacted.js")).onCompacted(context, conversation) : [];
    case "touch":
      return inject ? (await import("./touch.js")).onTouch(context, conversation, event.files) : [];
    case "before-command":
      return inject ? onCommand(context, conversation.session, event) : [];
    case "after-command":
      return capture || inject ? (await import("./command-end.js")).onCommandEnd(context, event) : [];
    case "turn-end":
      if (capture) await (await import("./turn-end.js")).onTurnEnd(context, conversation, event);
      return [];
    default:
      return [];
  }
}
