import { DAY_MS } from "../time.js";

/** Days since 1970 in UTC, from `start` up to but not including `end`. */
export interface Period {
  start: number;
  end: number;
}

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const MONTH = `(?<month>${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")})\\.?`;
const DAY = "(?<day>[0-3]?\\d)(?:st|nd|rd|th)?";
const YEAR = "(?<year>(?:19|20)\\d\\d)";

/** The most exact first. A month or a year alone needs its preposition: "may" and "2048" are not dates. */
const SPELLINGS = [
  `${YEAR}-(?<month>[01]\\d)(?:-${DAY})?`,
  `${DAY} (?:of )?${MONTH}(?:,? ?${YEAR})?`,
  `${MONTH} ${DAY}(?:,? ?${YEAR})?`,
  `${MONTH},? (?:of )?${YEAR}`,
  `(?:in|during|of|last) ${MONTH}`,
  `(?:in|during|of|summer|winter|spring|autumn|fall) ${YEAR}`,
].map((spelling) => new RegExp(`\\b${spelling}\\b`, "i"));

/** How many days ago each starts and ends. Generous, since people are vague about where a week begins. */
const RELATIVE: [RegExp, from: number, to: number][] = [
  [/\b(?:today|this morning)\b/i, 0, 0],
  [/\b(?:yesterday|last night)\b/i, 1, 1],
  [/\bthis week\b/i, 6, 0],
  [/\b(?:last|past) week\b/i, 13, 1],
  [/\b(?:last|past) month\b/i, 60, 7],
];

/** The period that a query names. Without a year, it is the latest such date up to `latestDay`. */
export function periodIn(query: string, latestDay: number): Period | undefined {
  for (const spelling of SPELLINGS) {
    const groups: Partial<Record<string, string>> | undefined = spelling.exec(query)?.groups;
    if (!groups) continue;
    if (groups.year !== undefined) return calendarPeriod(Number(groups.year), groups.month, groups.day);

    const year = new Date(latestDay * DAY_MS).getUTCFullYear();
    const period = calendarPeriod(year, groups.month, groups.day);
    return period.start <= latestDay ? period : calendarPeriod(year - 1, groups.month, groups.day);
  }

  const today = Math.floor(Date.now() / DAY_MS);
  const relative = RELATIVE.find(([words]) => words.test(query));
  return relative && { start: today - relative[1], end: today - relative[2] + 1 };
}

function calendarPeriod(year: number, monthName: string | undefined, day: string | undefined): Period {
  const dayAt = (month: number, date = 1) => Date.UTC(year, month, date) / DAY_MS;
  if (monthName === undefined) return { start: dayAt(0), end: dayAt(12) };

  const named = MONTHS.findIndex((name) => name.startsWith(monthName.toLowerCase()));
  const month = named >= 0 ? named : Number(monthName) - 1;
  if (day === undefined) return { start: dayAt(month), end: dayAt(month + 1) };
  return { start: dayAt(month, Number(day)), end: dayAt(month, Number(day) + 1) };
}
