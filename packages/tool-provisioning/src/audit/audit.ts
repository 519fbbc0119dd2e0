import { readLedger, type Ledger } from "@amk/core/ledger";
import * as v from "valibot";
import type { Context } from "../context.js";
import { readPolicy, type Policy, type PolicySource } from "../policy/policy.js";
import { objectionsToTree } from "../policy/verdicts.js";
import { eventSchema, type ToolEvent } from "../store/events.js";
import { receiptDigest, type InstalledPackage, type Receipt } from "../store/receipt.js";
import { installedTool, type InstalledTool } from "../use/list.js";

export interface Audit {
  generatedAt: string;
  /** False if any finding is an `error`. */
  ok: boolean;
  findings: Finding[];
  policies: PolicySource[];
  tools: (InstalledTool & { packages: InstalledPackage[] })[];
  ledger: { path: string; head: Ledger["head"] };
  /** Oldest first. */
  events: (ToolEvent & { seq: number; at: string })[];
}

export interface Finding {
  /** A `warning` is what a crash can leave. */
  severity: "error" | "warning";
  message: string;
}

const problem = (message: string): Finding => ({ severity: "error", message });
const note = (message: string): Finding => ({ severity: "warning", message });

/** Compares the tools on disk with the ledger and with today's policy. */
export async function audit(context: Context): Promise<Audit> {
  const { store } = context;
  const policy = await readPolicy(context);
  const receipts = store.receipts();
  const { entries, faults, head } = readLedger(store.ledger);
  const events = entries.flatMap(({ seq, at, event }) =>
    v.is(eventSchema, event) ? [{ ...event, seq, at }] : [],
  );

  const findings = [
    ...faults.map(({ kind, line, message }) =>
      (kind === "torn" ? note : problem)(`Ledger line ${line}: ${message}`),
    ),
    ...againstPolicy(receipts, policy),
    ...againstLedger(receipts, events),
    ...store.unfinished().map((name) => note(`An install of ${name} is under way, or was cut short.`)),
  ];
  return {
    generatedAt: new Date().toISOString(),
    ok: findings.every(({ severity }) => severity === "warning"),
    findings,
    policies: policy.sources,
    tools: receipts.map((receipt) => ({ ...installedTool(store, receipt), packages: receipt.packages })),
    ledger: { path: store.ledger, head },
    events,
  };
}

function againstPolicy(receipts: readonly Receipt[], policy: Policy): Finding[] {
  const unreadable = policy.sources.filter((source) => source.problem !== undefined);
  const readable = { ...policy, sources: [] };
  return [
    ...unreadable.map((source) => problem(`The policy at ${source.path} cannot be read. ${source.problem}`)),
    ...receipts.flatMap(({ name, package: spec, packages }) =>
      objectionsToTree(readable, spec, packages).map((reason) =>
        problem(`${name} is against the policy: ${reason}`),
      ),
    ),
  ];
}

function againstLedger(receipts: readonly Receipt[], events: readonly ToolEvent[]): Finding[] {
  const changes = events.filter(({ type }) => type === "installed" || type === "removed");
  const latest = new Map(changes.map((event) => [event.tool, event]));

  const mismatches = receipts.flatMap((receipt) => {
    const event = latest.get(receipt.name);
    if (event?.type !== "installed")
      return `${receipt.name} is installed, but the ledger has no such install.`;
    if (event.receipt === receiptDigest(receipt)) return [];
    return `The receipt of ${receipt.name} is not the one that the ledger recorded.`;
  });
  const vanished = [...latest.values()].filter(
    ({ type, tool }) => type === "installed" && !receipts.some(({ name }) => name === tool),
  );
  return [
    ...mismatches.map(problem),
    ...vanished.map(({ tool }) =>
      note(`The ledger has ${tool} as installed, but it is not on this machine.`),
    ),
  ];
}
