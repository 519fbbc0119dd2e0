import type { HookEvent, Offer } from "@amk/core";
import type { Context } from "../context.js";
import { check, schemas } from "../inputs.js";
import { onCompacted } from "./compacted.js";
import { momentSchema } from "./event.js";
import { onPrompt } from "./prompt.js";
import { offerGeneralRules, onCommand } from "./rules.js";
import { onStart } from "./start.js";
import { onTurnEnd } from "./turn-end.js";

export function handleHook(context: Context, event: HookEvent): Promise<Offer[]> {
  return context.store.searchingOnce(() => dispatch(context, event));
}

async function dispatch(context: Context, event: HookEvent): Promise<Offer[]> {
  check(momentSchema, event);
  const conversation = check(schemas.conversation, event);
  const { capture, inject } = context.settings;

  switch (event.type) {
    case "prompt":
      return onPrompt(context, conversation, event);
    case "start":
      if (!inject) return [];
      return [
        ...(await onStart(context, conversation)),
        ...(await offerGeneralRules(context, conversation.session)),
      ];
    case "compacted":
      return inject ? onCompacted(context, conversation) : [];
    case "touch":
      return inject ? (await import("./touch.js")).onTouch(context, conversation, event.files) : [];
    case "before-command":
      return inject ? onCommand(context, conversation.session, event) : [];
    case "after-command":
      return capture || inject ? (await import("./command-end.js")).onCommandEnd(context, event) : [];
    case "turn-end":
      if (capture) await onTurnEnd(context, conversation, event);
      return [];
    default:
      return [];
  }
}
