import { redact } from "@amk/core/redact";
import { embeddedJson, isObject, type Json, type Metadata } from "../metadata.js";
import { cleanVerbatim } from "./clean.js";

const REDACTED = "[REDACTED]";
/** An image or a provider's signature. A stretch of one can look like a token by chance. */
const ENCODED_DATA = /^(?:data:[\w/+.;=-]{1,100},)?[A-Za-z\d+/]+={0,2}$/;
const MIN_ENCODED_LENGTH = 1_000;

/** `metadata` without its secrets and private passages. Everything else stays exactly as it is. */
export function cleanMetadata(metadata: Metadata): Metadata {
  // In `{ name: "API_KEY", value: "…" }`, it is the neighbour that names the secret.
  const label = metadata.name ?? metadata.key;
  return Object.fromEntries(
    Object.entries(metadata).map(([name, value]) => [
      cleanVerbatim(name),
      cleanValue(value, name === "value" && typeof label === "string" ? label : name),
    ]),
  );
}

function cleanValue(value: Json, name: string): Json {
  if (Array.isArray(value)) return value.map((item) => cleanValue(item, name));
  if (isObject(value)) return cleanMetadata(value);
  if (value === null || typeof value === "boolean") return value;
  if (isNamedSecret(name, String(value))) return REDACTED;
  return typeof value === "string" ? cleanString(value, name) : value;
}

function isNamedSecret(name: string, value: string): boolean {
  const field = `"${name.slice(-100)}": `;
  const assignment = field + JSON.stringify(value.slice(0, 200));
  const redacted = redact(assignment);
  // A secret that shows by its own form may be only the start of the value, and the rest then stays.
  return redacted === `${field}"${REDACTED}"` && redacted !== assignment && !isCutShort(value);
}

const isCutShort = (value: string) => value.length > 200 && redact(value.slice(0, 200)) === REDACTED;

function cleanString(text: string, name: string): string {
  if (text.length >= MIN_ENCODED_LENGTH && ENCODED_DATA.test(text)) return text;
  // JSON in a string is cleaned field by field, so that it is still JSON afterwards.
  const inner = embeddedJson(text);
  if (inner === undefined) return cleanVerbatim(text);
  const cleaned = JSON.stringify(cleanValue(inner, name));
  return cleaned === JSON.stringify(inner) ? text : cleaned;
}
