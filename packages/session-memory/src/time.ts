export const DAY_MS = 86_400_000;

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/** An ISO date or time in milliseconds. Without a zone it is UTC, so a store reads the same everywhere. */
export function parseIsoTime(text: string): number | undefined {
  const [, date, time = "00:00", zone = "Z"] = ISO_TIME.exec(text.trim()) ?? [];
  if (date === undefined) return undefined;
  const milliseconds = Date.parse(`${date}T${time}${zone.length === 3 ? `${zone}:00` : zone}`);
  // Date.parse takes 30 February for a day in March.
  return Number.isNaN(milliseconds) || isoTime(Date.parse(date)).slice(0, 10) !== date
    ? undefined
    : milliseconds;
}

const UNIT_MS = new Map([
  ["h", DAY_MS / 24],
  ["d", DAY_MS],
  ["w", DAY_MS * 7],
]);

/** One end of a period: an ISO time, a whole day, or an age such as `12h`, `7d` or `2w`. */
export function parseBound(text: string, end: "since" | "until"): number | undefined {
  const span = spanOf(text);
  if (span !== undefined) return Date.now() - span;

  const time = parseIsoTime(text);
  const isWholeDay = !text.includes(":");
  return time !== undefined && isWholeDay && end === "until" ? time + DAY_MS - 1 : time;
}

/** Like the end of a period, but `7d` counts forwards. */
export function parseExpiry(text: string): number | undefined {
  const span = spanOf(text);
  return span === undefined ? parseBound(text, "until") : Date.now() + span;
}

function spanOf(text: string): number | undefined {
  const [, count, unit = ""] = /^(\d{1,5})([hdw])$/.exec(text) ?? [];
  return count === undefined ? undefined : Number(count) * (UNIT_MS.get(unit) ?? 0);
}

export function isoTime(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}

/** For any number of days, a time that a database's integers can hold. */
export function daysBefore(time: number, days: number): number {
  return Math.max(time - days * DAY_MS, Number.MIN_SAFE_INTEGER);
}
