import { oneLine } from "../output/printable.js";
import type { BriefItem, Freshness } from "../skill/briefing.js";

export interface Brief {
  sections: BriefSection[];
  /** An estimate, for the text. */
  tokens: number;
}

export interface BriefSection {
  skill: string;
  title: string;
  items: BriefItem[];
  /** How many the skill offered, before the budget. */
  total: number;
  /** Why the skill could not answer. */
  failure?: string;
}

const LABELS: Record<Freshness, string> = {
  current: "current",
  changed: "STALE: its code has changed",
  gone: "STALE: its code is gone",
  unanchored: "not tied to code",
  unchecked: "not checked against the code",
};

export function renderBrief({ sections }: Pick<Brief, "sections">): string {
  if (sections.length === 0) return "No installed skill has anything to put in a brief.";
  return sections.map(renderSection).join("\n\n");
}

function renderSection({ title, items, total, failure }: BriefSection): string {
  if (failure !== undefined) return `${title}: could not be read. ${failure}`;
  if (total === 0) return `${title}: nothing found.`;

  const isAllCurrent = items.length > 0 && items.every(({ freshness }) => freshness === "current");
  const lines = items.flatMap(({ place, text, freshness, details = [] }) => [
    `${oneLine(place)}  ${oneLine(text)}${isAllCurrent ? "" : `  [${LABELS[freshness]}]`}`,
    ...details.map((detail) => `  ${oneLine(detail)}`),
  ]);
  const rest = total > items.length ? [`… ${total - items.length} more: raise --budget`] : [];
  return [`${title}${isAllCurrent ? " [all current]" : ""}`, ...lines, ...rest].join("\n");
}
