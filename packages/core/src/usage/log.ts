import { PRIVATE_FOLDERS } from "../project/layout.js";

export const CHANNELS = ["cli", "mcp", "hook"] as const;
export type Channel = (typeof CHANNELS)[number];

/** One line of the log. */
export interface UsageRecord {
  /** Seconds since 1970. */
  at: number;
  via: Channel;
  name: string;
  tokens: number;
  ms: number;
  failed?: boolean;
}

// The names carry the format's version, so that two versions of amk never share a file.
export const CURRENT_LOG = `${PRIVATE_FOLDERS.usage}/v1.jsonl`;
export const PREVIOUS_LOG = `${PRIVATE_FOLDERS.usage}/v1.previous.jsonl`;

/** About 13,000 records. At this size the current log replaces the previous one. */
export const MAX_LOG_BYTES = 1_000_000;
