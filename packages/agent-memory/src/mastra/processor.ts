import type { SessionMemory } from "@amk/session-memory";
import { parseMemoryRequestContext } from "@mastra/core/memory";
import type { InputProcessor, ProcessInputArgs } from "@mastra/core/processors";
import { bind, contextFor, recallFields, type Bound, type RecallOptions } from "../binding.js";
import { selecting } from "../envelope.js";
import { ADAPTER, ofResource, textOfContent } from "./rows.js";

/** Adds the rules, and the facts and other threads' turns that bear on the user's message, as a system message. */
export function memoryProcessor(memory: SessionMemory, options: RecallOptions): InputProcessor {
  const bound = bind(memory, options, recallFields);
  return {
    id: "amk-memory",
    async processInput({ messages, messageList, requestContext }: ProcessInputArgs) {
      if (memory.disabled) return messageList;
      const { thread, resourceId = "" } = parseMemoryRequestContext(requestContext) ?? {};
      const query = textOfContent(messages.findLast(({ role }) => role === "user")?.content);
      const metadata = await ownMessagesIfShared(bound, resourceId);
      const text = await contextFor(bound, query, { exceptSession: thread?.id, metadata });
      return text === "" ? messageList : messageList.addSystem(text, "amk-memory");
    },
  };
}

/** Mastra tells users apart by resource. If several share the namespace, each may be reminded only of their own words. */
async function ownMessagesIfShared(
  { memory, namespace }: Bound,
  resourceId: string,
): Promise<object | undefined> {
  const own = selecting(ADAPTER, [ofResource(resourceId)]);
  const count = async (metadata: object) => (await memory.list({ namespace, metadata, limit: 0 })).total;
  // In this order, a message that arrives between the two counts can only narrow what is recalled.
  return (await count(own)) < (await count(selecting(ADAPTER))) ? own : undefined;
}
