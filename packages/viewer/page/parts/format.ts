const numbers = new Intl.NumberFormat("en-US");
const signedNumbers = new Intl.NumberFormat("en-US", { signDisplay: "exceptZero" });
const compactNumbers = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

export const figure = (value: number): string => numbers.format(value);
export const compact = (value: number): string => compactNumbers.format(value);
export const signed = (value: number): string => signedNumbers.format(value).replace("-", "−");

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${figure(count)} ${count === 1 ? singular : plural}`;
}

function timeFormat(options: Intl.DateTimeFormatOptions) {
  let format: Intl.DateTimeFormat | undefined;
  return (time: string | Date) =>
    (format ??= new Intl.DateTimeFormat("en-GB", options)).format(new Date(time));
}

// In the reader's own time zone, but for days that were counted in UTC.
export const longDay = timeFormat({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
export const fullDay = timeFormat({ dateStyle: "medium" });
export const shortDay = timeFormat({ day: "numeric", month: "short" });
export const utcDay = timeFormat({ day: "numeric", month: "short", timeZone: "UTC" });
export const clock = timeFormat({ timeStyle: "short" });
export const moment = timeFormat({ dateStyle: "medium", timeStyle: "short" });

/** The details that are known, on one line. */
export const dotted = (...details: (string | false | null | undefined)[]): string =>
  details.filter(Boolean).join(" · ");
