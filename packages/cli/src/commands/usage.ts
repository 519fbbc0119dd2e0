import { clip, counted, oneLine, page, renderPage, type PageRequest } from "@amk/core/output";
import { isLeftOn } from "@amk/core/project";
import { defineOperation, field } from "@amk/core/skill";
import { readUsage, type UsageReport, type Channel, type UsageRecord } from "@amk/core/usage";
import * as v from "valibot";

const SECONDS_A_DAY = 86_400;

type Figures = UsageReport["calls"];
type Day = UsageReport["byDay"][number];

export const usage = defineOperation({
  name: "usage",
  description: "What amk cost and gave here: calls, tokens, silence and times. The log holds no text.",
  effect: "read",
  input: { days: v.optional(field.integer("How many days to look back"), 30), ...field.paging(40) },
  run: (_engine, { days, ...paging }, { root }) => summarize(root, days, paging),
  render(report, { offset }) {
    const notes = [
      ...(report.unreadable > 0
        ? [`Skipped ${counted(report.unreadable, "unreadable line")} of the log.`]
        : []),
      ...(!isLeftOn(process.env.AMK_USAGE) ? ["AMK_USAGE is off, so nothing more is logged."] : []),
    ];
    if (report.since === null)
      return [`No call or hook was logged in the last ${counted(report.days, "day")}.`, ...notes].join("\n");
    return [...totals(report, report.since), ...notes, "", ...table(report, offset)].join("\n");
  },
});

function summarize(root: string, days: number, paging: PageRequest): UsageReport {
  const { records: all, unreadable } = readUsage(root);
  const start = Date.now() / 1000 - days * SECONDS_A_DAY;
  const records = all.filter(({ at }) => at >= start);

  const groups = new Map<string, { via: Channel; name: string; members: UsageRecord[] }>();
  for (const record of records) {
    const key = `${record.via} ${record.name}`;
    const group = groups.get(key) ?? { via: record.via, name: record.name, members: [] };
    group.members.push(record);
    groups.set(key, group);
  }
  const rows = [...groups.values()]
    .map(({ members, ...label }) => ({ ...label, ...figuresOf(members) }))
    .sort((a, b) => b.tokens - a.tokens || b.count - a.count);

  return {
    days,
    since: records[0] ? new Date(records[0].at * 1000).toISOString() : null,
    calls: figuresOf(records.filter(({ via }) => via !== "hook")),
    hooks: figuresOf(records.filter(({ via }) => via === "hook")),
    byDay: tokensByDay(records),
    unreadable,
    ...page(rows, paging),
  };
}

function tokensByDay(records: readonly UsageRecord[]): Day[] {
  const days = new Map<string, Day>();
  for (const { at, via, tokens } of records.toSorted((a, b) => a.at - b.at)) {
    const day = new Date(at * 1000).toISOString().slice(0, "YYYY-MM-DD".length);
    const sums = days.get(day) ?? { day, returned: 0, injected: 0 };
    sums[via === "hook" ? "injected" : "returned"] += tokens;
    days.set(day, sums);
  }
  return [...days.values()];
}

function figuresOf(records: readonly UsageRecord[]): Figures {
  const times = records.map(({ ms }) => ms).sort((a, b) => a - b);
  const percentile = (share: number) => times[Math.ceil(share * times.length) - 1] ?? 0;
  return {
    count: records.length,
    failed: records.filter(({ failed }) => failed).length,
    silent: records.filter(({ failed, tokens }) => !failed && tokens === 0).length,
    tokens: records.reduce((sum, { tokens }) => sum + tokens, 0),
    medianMs: percentile(0.5),
    p95Ms: percentile(0.95),
  };
}

function totals({ calls, hooks }: UsageReport, since: string): string[] {
  const about = ({ tokens }: Figures) => `about ${counted(tokens, "token")}`;
  const failures = ({ failed }: Figures) => (failed > 0 ? `; ${failed} failed` : "");
  const silence = `${hooks.silent} stayed silent (${Math.round((100 * hooks.silent) / hooks.count)}%)`;
  const times = `A hook took ${hooks.medianMs} ms at the median, and ${hooks.p95Ms} ms at p95.`;
  return [
    `Since ${since.slice(0, "YYYY-MM-DD".length)}:`,
    `${counted(calls.count, "call")} returned ${about(calls)}${failures(calls)}.`,
    hooks.count === 0
      ? "No hook ran."
      : `${counted(hooks.count, "hook")} injected ${about(hooks)}; ${silence}${failures(hooks)}. ${times}`,
  ];
}

const HEADER = ["", "count", "tokens", "silent", "failed", "median ms", "p95 ms"];

function table({ items, total }: UsageReport, offset: number): string[] {
  const rows = items.map(({ via, name, count, tokens, silent, failed, medianMs, p95Ms }) => [
    `${via.padEnd(4)} ${clip(oneLine(name), 40)}`,
    ...[count, tokens, silent, failed, medianMs, p95Ms].map(String),
  ]);
  const widths = HEADER.map((title, column) =>
    Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]) =>
    widths
      .map((width, column) => (column === 0 ? cells[0]?.padEnd(width) : cells[column]?.padStart(width)))
      .join("  ");
  return [line(HEADER), ...renderPage({ items: rows, total }, line, { offset })];
}
