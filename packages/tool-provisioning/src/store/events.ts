import * as v from "valibot";

const text = v.optional(v.string());

export const eventSchema = v.object({
  type: v.picklist([
    "approved",
    "installed",
    "failed",
    "refused",
    "ran",
    "removed",
    "cleaned",
    "policy-synced",
  ]),
  tool: text,
  purl: text,
  /** The account that amk ran as. */
  user: text,
  root: text,
  /** Of the approved plan. */
  digest: text,
  /** The digest of the receipt that an install wrote. */
  receipt: text,
  detail: text,
  /** The purls of everything that an install brought, which outlast the tool. */
  packages: v.optional(v.array(v.string())),
});

/** What the ledger holds. It is history only: no path is ever taken from it. */
export type ToolEvent = v.InferOutput<typeof eventSchema>;
