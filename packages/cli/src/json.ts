/** JSON that any parser accepts: some reject the escape of half a surrogate pair. */
export function toJson(data: unknown): string {
  const json = JSON.stringify(data ?? null);
  // A replacer slows a large result down, so it runs only when there may be work for it.
  return /\\ud[89a-f]/.test(json) ? JSON.stringify(data, wellFormed) : json;
}

function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}
