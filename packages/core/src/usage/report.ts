import type { Page } from "../output/page.js";
import type { Channel } from "./log.js";

interface Figures {
  count: number;
  failed: number;
  /** How many gave nothing, and did not fail. */
  silent: number;
  /** Estimated: returned by calls, or injected by hooks. */
  tokens: number;
  medianMs: number;
  p95Ms: number;
}

interface Row extends Figures {
  via: Channel;
  name: string;
}

/** The data of `amk usage`, which the viewer also draws. */
export interface UsageReport extends Page<Row> {
  days: number;
  /** The time of the first record in those days. */
  since: string | null;
  calls: Figures;
  hooks: Figures;
  /** The tokens of each day (UTC) that has a record, the oldest first. */
  byDay: Day[];
  unreadable: number;
}

interface Day {
  day: string;
  returned: number;
  injected: number;
}
