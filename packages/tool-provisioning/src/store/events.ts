import * as v from "valibot";

const TYPES = [
  "approved",
  "installed",
  "failed",
  "refused",
  "ran",
  "removed",
  "cleaned",
  "policy-synced",
] as const;

/** What the ledger holds. It is history only: no path is ever taken from it. */
export interface ToolEvent {
  type: (typeof TYPES)[number];
  tool?: string;
  purl?: string;
  /** The account that amk ran as. */
  user?: string;
  root?: string;
  /** Of the approved plan. */
  digest?: string;
  /** The digest of the receipt that an install wrote. */
  receipt?: string;
  detail?: string;
  /** The purls of everything that an install brought, which outlast the tool. */
  packages?: string[];
}

const text = v.optional(v.string());

export const eventSchema: v.GenericSchema<ToolEvent> = v.object({
  type: v.picklist(TYPES),
  tool: text,
  purl: text,
  user: text,
  root: text,
  digest: text,
  receipt: text,
  detail: text,
  packages: v.optional(v.array(v.string())),
});
