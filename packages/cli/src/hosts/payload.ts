/** What a host sent. Hosts disagree on names and change them, so each field is checked as it is read. */
export type Payload = Readonly<Record<string, unknown>>;

export function isPayload(value: unknown): value is Payload {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The first of `keys` that holds text. */
export function textAt(payload: Payload, ...keys: string[]): string | undefined {
  return keys
    .map((key) => payload[key])
    .find((value): value is string => typeof value === "string" && value !== "");
}

/** The first of `keys` that holds an object, which some hosts send as a string of JSON. */
export function objectAt(payload: Payload, ...keys: string[]): Payload {
  const values = keys.map((key) => payload[key]);
  return (
    values.map((value) => (typeof value === "string" ? parseObject(value) : value)).find(isPayload) ?? {}
  );
}

export function listAt(payload: Payload, key: string): unknown[] {
  const value = payload[key];
  return Array.isArray(value) ? value : [];
}

export function parseObject(text: string): Payload | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isPayload(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
