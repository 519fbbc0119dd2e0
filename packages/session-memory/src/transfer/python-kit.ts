// The session log of the Python agent-memory-kit: every conversation's entries, in one file of JSON Lines.
import * as v from "valibot";
import { parsed, type Transcript } from "../hosts/transcript.js";
import { parseIsoTime } from "../time.js";

const entrySchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[a-z\d]{1,16}$/)),
  ts: v.pipe(
    v.string(),
    v.check((time) => parseIsoTime(time) !== undefined),
  ),
  session_id: v.string(),
  kind: v.picklist(["prompt", "turn", "note"]),
  text: v.string(),
  tags: v.optional(v.array(v.string()), []),
});

export const PYTHON_KIT = "agent-memory-kit";

export const isPythonKitRecord = (record: unknown): boolean => v.is(entrySchema, record);

export class PythonKitReader {
  readonly #conversations = new Map<string, Transcript>();
  /** Its notes, as the entries of an amk export. */
  readonly facts: object[] = [];

  /** Returns 1 if the record is not valid, and else 0. */
  add(record: unknown): number {
    const entry = parsed(entrySchema, record);
    if (!entry) return 1;
    const { id, ts: at, session_id: session, kind, text, tags } = entry;
    if (kind === "note") this.facts.push({ id, kind: "fact", text, at, tags, host: PYTHON_KIT });
    else {
      const conversation = this.#conversations.get(session) ?? { session, turns: [] };
      conversation.turns.push({ kind: kind === "prompt" ? "prompt" : "reply", text, at, files: [] });
      this.#conversations.set(session, conversation);
    }
    return 0;
  }

  get conversations(): Transcript[] {
    return [...this.#conversations.values()];
  }
}
