// Frameworks hand over bytes, URLs and dates among their JSON. Each is stored as a tagged object, and comes back as it was.
import { types } from "node:util";
import { AmkError, messageOf } from "@amk/core";
import { redactMetadata, type Json } from "@amk/session-memory";

const TAG = "$amk";
/** A caller's own field of this name gains a `$`, so that it is never taken for a tag. */
const LIKE_TAG = /^\$+amk$/;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function encode(value: unknown): Json {
  try {
    return JSON.parse(JSON.stringify(value, tag));
  } catch (error) {
    throw new AmkError("invalid_input", `The value cannot be stored as JSON: ${messageOf(error)}`, {
      kind: "usage",
      hint: "Leave out cycles and bigints. Nothing was stored.",
    });
  }
}

/** The type is the caller's claim about what it stored earlier. */
export function decode<Value>(json: Json | undefined): Value {
  return JSON.parse(JSON.stringify(json), untag);
}

/** `value` as it would come back from the store, with its secrets redacted. */
export const asStored = <Value>(value: Value): Value => decode(redactMetadata({ data: encode(value) }).data);

function tag(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const original = this[name];
  if (types.isUint8Array(original)) return { [TAG]: "bytes", data: Buffer.from(original).toString("base64") };
  if (types.isDate(original) && value !== null) return { [TAG]: "date", data: value };
  if (original instanceof URL) return { [TAG]: "url", data: value };
  return renamed(value, (field) => `$${field}`);
}

function untag(_name: string, value: unknown): unknown {
  if (!isRecord(value) || !(TAG in value)) return renamed(value, (field) => field.slice(1));
  const data = String(value.data);
  if (value[TAG] === "bytes") return new Uint8Array(Buffer.from(data, "base64"));
  if (value[TAG] === "date") return new Date(data);
  return URL.canParse(data) ? new URL(data) : data;
}

function renamed(value: unknown, rename: (field: string) => string): unknown {
  if (!isRecord(value) || !Object.keys(value).some((field) => LIKE_TAG.test(field))) return value;
  return Object.fromEntries(
    Object.entries(value).map(([field, item]) => [LIKE_TAG.test(field) ? rename(field) : field, item]),
  );
}
