/** The guard's objection to a tool call. */
export interface Verdict {
  decision: "deny" | "ask";
  reason: string;
}
