import type { HookEvent, Offer } from "@amk/core";
import type { Context } from "../context.js";
import { check, schemas } from "../inputs.js";
import { onCompacted } from "./compacted.js";
import { onPrompt } from "./prompt.js";
import { onStart } from "./start.js";
import { onTurnEnd } from "./turn-end.js";

export function handleHook(context: Context, event: HookEvent): Promise<Offer[]> {
  return context.store.searchingOnce(() => dispatch(context, event));
}

async function dispatch(context: Context, event: HookEvent): Promise<Offer[]> {
  const conversation = check(schemas.conversation, event);
  const { capture, inject } = context.settings;

  switch (event.type) {
    case "prompt":
      return onPrompt(context, conversation, event.text);
    case "start":
      return inject ? onStart(context, conversation) : [];
    case "compacted":
      return inject ? onCompacted(context, conversation) : [];
    case "after-command":
      return capture || inject ? (await import("./command-end.js")).onCommandEnd(context, event) : [];
    case "turn-end":
      if (capture) await onTurnEnd(context, conversation, event);
      return [];
    default:
      return [];
  }
}
