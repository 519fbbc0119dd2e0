/** Milliseconds, or text such as `90s`, `15m`, `2h` or `7d`. */
export type Duration = number | string;

const UNIT_MS = new Map([
  ["ms", 1],
  ["s", 1_000],
  ["m", 60_000],
  ["h", 3_600_000],
  ["d", 86_400_000],
  ["w", 7 * 86_400_000],
]);

/** In whole milliseconds, or `undefined` if it is no duration. Text needs a unit: `30` could mean any. */
export function parseDuration(duration: Duration): number | undefined {
  const milliseconds = typeof duration === "number" ? duration : fromText(duration);
  return Number.isNaN(milliseconds) ? undefined : Math.ceil(milliseconds);
}

function fromText(text: string): number {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)([a-z]+)$/.exec(text) ?? [];
  return Number(count) * (UNIT_MS.get(unit) ?? NaN);
}
