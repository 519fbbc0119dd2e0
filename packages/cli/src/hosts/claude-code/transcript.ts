import type { Turn } from "../adapter.js";
import { isPayload, listAt, objectAt, parseObject, textAt, type Payload } from "../payload.js";
import { toolCallIn } from "../tool-call.js";
import { tailOf } from "../transcript-tail.js";

/** Reads the latest turn of a transcript. Copilot's are read too. Both formats are internal, so it may find nothing. */
export function lastTurnIn(transcript: string | undefined): Turn {
  const turn: Turn = { text: "", files: [] };
  for (const line of tailOf(transcript).reverse()) {
    const record = parseObject(line);
    if (!record || record.isSidechain || record.isMeta) continue;
    const message = objectAt(record, "message", "data");
    const blocks = listAt(message, "content").filter(isPayload);

    const isUsers = record.type === "user" || record.type === "user.message";
    if (isUsers && !blocks.some(({ type }) => type === "tool_result")) break;
    if (record.type !== "assistant" && record.type !== "assistant.message") continue;
    turn.text ||=
      textAt(message, "content") ?? blocks.flatMap((block) => textAt(block, "text") ?? []).join("\n");
    turn.files.unshift(...blocks.flatMap(editedBy));
  }
  return turn;
}

function editedBy(block: Payload): string[] {
  const call = block.type === "tool_use" ? toolCallIn(block) : undefined;
  return call?.kind === "edit" ? call.edits.map(({ path }) => path) : [];
}
