import { AmkError, type Confirm } from "@amk/core";
import { describePlan } from "../plan/describe.js";
import type { Plan } from "../plan/plan.js";
import type { Receipt } from "../store/receipt.js";

// No refusal gives the digest away: the only way to it is through the plan, which is there to be shown.
const SHOW_THE_PLAN =
  'Run "amk tools plan" with the same arguments, show the plan to the user, and after their yes pass its digest with --approve.';

/** Resolves to how `plan` was approved, or throws a refusal. */
export async function obtainApproval(
  plan: Plan,
  { approve, signal }: { approve?: string; signal?: AbortSignal },
  confirm: Confirm | undefined,
): Promise<Receipt["approvedBy"]> {
  if (approve !== undefined && approve.toLowerCase() !== plan.digest) throw planChanged(plan);
  if (approve !== undefined && !plan.policy.needsTerminal) return "digest";

  if (confirm) {
    if (await confirm(describePlan(plan), signal)) return "terminal";
    throw refused("approval_declined", `${plan.name} was not approved.`, "Nothing was changed.");
  }
  if (plan.policy.needsTerminal) {
    const hint = "Ask the user to run this command in their own terminal.";
    throw refused("terminal_required", "The policy takes approval only from a person at a terminal.", hint);
  }
  throw refused("approval_required", `Installing ${plan.name} needs a person's approval.`, SHOW_THE_PLAN);
}

export function planChanged({ name }: Plan): AmkError {
  return refused("plan_changed", `The plan for ${name} is not the one that was approved.`, SHOW_THE_PLAN);
}

function refused(code: string, message: string, hint: string): AmkError {
  return new AmkError(code, message, { kind: "refusal", hint });
}
