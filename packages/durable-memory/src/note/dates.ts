const MONTHS = "january february march april may june july august september october november december";
const DAY_MS = 86_400_000;

type Parts = [year: number, month: number, day: number];

/** The local date, as `YYYY-MM-DD`. */
export function dateOf(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** A date as people write it, as `YYYY-MM-DD`. `03/04/2026` could be two dates, and so is none. */
export function readDate(written: string): string | undefined {
  const text = written.normalize("NFKC").trim().toLowerCase();
  const withoutTime = text.replace(/(?:t|,?(?<! ) +)\d{1,2}:\d\d.*$/, "");
  const readings = new Set(candidates(withoutTime).flatMap(validDate));
  return readings.size === 1 ? [...readings][0] : undefined;
}

export function describeBadDate(written: string): string {
  return `${JSON.stringify(written)} is not one certain date: write it as YYYY-MM-DD`;
}

function candidates(text: string): Parts[] {
  const numbers = (pattern: RegExp) => pattern.exec(text)?.slice(1).map(Number);

  const yearFirst =
    numbers(/^(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?) ?[日일.]?$/) ??
    numbers(/^(\d{4})(\d\d)(\d\d)$/);
  if (yearFirst) return [[yearFirst[0] ?? 0, yearFirst[1] ?? 0, yearFirst[2] ?? 0]];

  const [first, second = 0, year = 0] = numbers(/^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4})$/) ?? [];
  if (first === undefined) return withMonthName(text);
  const dayFirst: Parts = [year, second, first];
  // Nobody who writes dots puts the month first.
  return text.includes(".") ? [dayFirst] : [dayFirst, [year, first, second]];
}

function withMonthName(text: string): Parts[] {
  const words = text.match(/[a-z]{3,}/g) ?? [];
  const month = MONTHS.split(" ").findIndex((name) => words.some((word) => name.startsWith(word))) + 1;
  const numbers = text.match(/\d+/g) ?? [];
  const year = numbers.find((number) => number.length === 4);
  const day = numbers.find((number) => number.length <= 2);
  return year && day && numbers.length === 2 ? [[Number(year), month, Number(day)]] : [];
}

function validDate([year, month, day]: Parts): string[] {
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return isReal ? [date.toISOString().slice(0, 10)] : [];
}
