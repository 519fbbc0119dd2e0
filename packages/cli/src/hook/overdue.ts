import type { Adapter, Report } from "../hosts/adapter.js";
import { textAt, type Payload } from "../hosts/payload.js";
import type { Flags } from "./flags.js";

/**
 * Some hosts take no text at the start or after a compaction, or take it badly. That moment then waits for the next
 * event that can carry text. Returns the moments that have waited for `report`.
 */
export function overdueReports(report: Report, adapter: Adapter, payload: Payload, flags: Flags): Report[] {
  if (report.type === "compacting") flags.set("compacted");
  if (report.type === "starting") flags.clear("started");
  if (report.type === "start" && adapter.defers?.includes("start")) flags.set("started");
  if (report.type !== "prompt" && report.type !== "after-tool") return [];

  const isUsers = report.type === "prompt" && !report.isDelegated;
  const hasStarted = isUsers && adapter.defers?.includes("start") && flags.set("started");
  const summary = textAt(payload, "summary_id");
  const wasCompacted =
    adapter.defers?.includes("compacted") && (summary ? flags.set(summary) : flags.clear("compacted"));
  return [
    ...(hasStarted ? [{ type: "start" } as const] : []),
    ...(wasCompacted ? [{ type: "compacted" } as const] : []),
  ];
}
