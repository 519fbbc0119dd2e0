import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { eventName } from "../adapter.js";
import { isPayload, listAt, parseObject, textAt, type Payload } from "../payload.js";
import { tailOf } from "../transcript-tail.js";

/** Adds to an event what Gemini CLI writes only to its own files. Their format is internal, so it may find nothing. */
export function completed(payload: Payload): Payload {
  const transcript = textAt(payload, "transcript_path");
  const lines = tailOf(transcript);
  const last = (mark: string, isWanted: (message: Payload) => boolean = () => true) =>
    parseObject(lines.findLast((line) => line.includes(mark) && isWanted(parseObject(line) ?? {})) ?? "") ??
    {};
  const answer = last('"type":"gemini"');

  if (eventName(payload) === "AfterAgent") {
    // The event joins all that the agent said in the turn, and the transcript may lag behind it.
    const [whole, closing] = [textAt(payload, "prompt_response")?.trim(), firstTextIn(answer)];
    return closing && whole?.endsWith(closing) ? { ...payload, prompt_response: closing } : payload;
  }
  const agent_id = subagentOf(payload, answer);
  if (eventName(payload) === "BeforeTool") {
    const prompt = last('"type":"user"', (message) => isPrompt(firstTextIn(message)));
    return { ...payload, agent_id, is_interactive: wasTyped(firstTextIn(prompt), payload, transcript) };
  }
  const summary = last(
    "<state_snapshot>",
    (message) => message.type === "user" && isSummary(firstTextIn(message)),
  );
  return { ...payload, agent_id, summary_id: agent_id ? undefined : summary.id };
}

const isSummary = (text: string) => text.includes("<state_snapshot>");
const isPrompt = (text: string) => text !== "" && !isSummary(text) && !text.startsWith("<session_context>");

function firstTextIn(message: Payload): string {
  const parts = [...listAt(message, "displayContent"), ...listAt(message, "content")].filter(isPayload);
  return (textAt(message, "displayContent") ?? textAt(parts[0] ?? message, "text", "content") ?? "").trim();
}

/** A subagent's events look like the main agent's. But the main agent is waiting for it, and made no such call itself. */
function subagentOf({ tool_name, tool_input }: Payload, answer: Payload): string | undefined {
  const calls = listAt(answer, "toolCalls").filter(isPayload);
  const waiting = calls.filter(({ status }) => !/^(?:success|error|cancelled)$/.test(String(status)));
  const isOwn = waiting.some(({ name, args }) => name === tool_name && isDeepStrictEqual(args, tool_input));
  const delegation = waiting.find(({ name }) => name === "invoke_agent");
  return tool_name && delegation && !isOwn ? textAt(delegation, "id") : undefined;
}

/** Only the interactive program logs what the user types. A headless run may resume a conversation that began there. */
function wasTyped(prompt: string, { session_id }: Payload, transcript: string | undefined): boolean {
  const file = transcript && join(transcript, "../../logs.json");
  const log = file && existsSync(file) ? readFileSync(file, "utf8") : "";
  if (!log.includes(String(session_id))) return false;
  const entries = listAt(parseObject(`{"entries":${log}}`) ?? {}, "entries").filter(isPayload);
  return entries.some(
    ({ sessionId, message }) => sessionId === session_id && (prompt === "" || message === prompt),
  );
}
