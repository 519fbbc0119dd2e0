import { fileURLToPath } from "node:url";
import { outcomeInFields, outcomeInText, type Outcome } from "../outcome.js";
import { objectAt, parseObject, textAt, type Payload } from "../payload.js";
import { tailOf } from "../transcript-tail.js";

/** Some versions put these lines before the output. */
const HEADER =
  /^(?:(?:Chunk ID|Wall time): .*\n)*(?:Process exited with code|Exit code:) (\d+)\n(?:.*\n){0,3}?(?:Final output|Output):\n?/;

/** Codex gives a hook only the output. It writes the exit code and the folder to its transcript just before. */
export function outcomeOf(payload: Payload): Outcome | undefined {
  const response = textAt(payload, "tool_response");
  const item = transcriptItem(payload);
  const outcome = outcomeInFields(item);
  if (!outcome) return outcomeInText(response, HEADER);
  const folder = textAt(item, "cwd");
  return {
    status: outcome.status,
    output: response ?? outcome.output,
    folder: folder?.startsWith("file:") ? fileURLToPath(folder) : folder,
  };
}

function transcriptItem(payload: Payload): Payload {
  const id = textAt(payload, "tool_use_id");
  if (id === undefined) return {};
  const items = tailOf(textAt(payload, "transcript_path"))
    .filter((line) => line.includes(id))
    .map((line) => objectAt(parseObject(line) ?? {}, "payload"))
    .map((event) => ("item" in event ? objectAt(event, "item") : event));
  return items.findLast((item) => textAt(item, "id", "call_id") === id && "exit_code" in item) ?? {};
}
