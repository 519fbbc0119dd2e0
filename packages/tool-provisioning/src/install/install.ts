import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { clip, oneLine } from "@amk/core/output";
import type { Context } from "../context.js";
import { makePlan, type Plan, type PlanOptions } from "../plan/plan.js";
import { readPolicy, type Policy } from "../policy/policy.js";
import {
  objectionsToAge,
  objectionsToIndexes,
  objectionsToTree,
  refusal,
  releaseCutoff,
} from "../policy/verdicts.js";
import { PROGRAM_NAME, RECEIPT_VERSION, receiptDigest, type Receipt } from "../store/receipt.js";
import { installedTool, type InstalledTool } from "../use/list.js";
import { defaultProgram } from "../use/programs.js";
import { obtainApproval, planChanged } from "./approval.js";
import type { Installation, Job } from "./job.js";
import { installFromNpm } from "./npm/install.js";
import { installFromPypi } from "./pypi/install.js";

export interface InstallOptions extends PlanOptions {
  /** The digest of the plan that a person agreed to. Without it, `confirm` is asked. */
  approve?: string;
  /** Stops the install, and removes what it had made. */
  signal?: AbortSignal;
}

export interface InstallResult extends InstalledTool {
  wasInstalled: boolean;
  usage?: string;
}

interface Attempt {
  plan: Plan;
  policy: Policy;
  approvedBy: Receipt["approvedBy"];
  signal: AbortSignal;
}

const TIMEOUT_MINUTES = 15;

export async function install(
  context: Context,
  request: string,
  options: InstallOptions,
): Promise<InstallResult> {
  const { store, onWarning } = context;
  const { signal } = options;
  const planNow = async () => {
    const policy = await readPolicy(context);
    const plan = makePlan(context, policy, request, options);
    if (plan.policy.allowed) return { plan, policy };
    throw await recorded(context, plan, refusal(policy, plan.name, plan.policy.reasons));
  };

  const { plan: approved } = await planNow();
  const approvedBy = await obtainApproval(approved, options, context.confirm);

  const underLock = async () => {
    // A person, or another install, may have taken minutes.
    const { plan, policy } = await planNow();
    if (plan.digest !== approved.digest && !plan.installed) throw planChanged(plan);

    const held = plan.installed ? store.receipt(plan.name) : undefined;
    const receipt = held
      ? { ...held, keep: held.keep || plan.keep }
      : await withinTimeLimit(signal, (limit) =>
          carryOut(context, { plan, policy, approvedBy, signal: limit }),
        );
    if (held) store.commit(receipt);
    return { ...installedTool(store, receipt), wasInstalled: plan.installed, usage: plan.usage };
  };
  return store.exclusively(underLock, { onWarning, signal }).catch((error) => {
    throw signal?.aborted && !isAmkError(error) ? interrupted(approved) : error;
  });
}

/** Not `AbortSignal.timeout`: Node may collect one that only `AbortSignal.any` holds, and it then never fires. */
async function withinTimeLimit(
  signal: AbortSignal | undefined,
  work: (limit: AbortSignal) => Promise<Receipt>,
): Promise<Receipt> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MINUTES * 60_000);
  try {
    return await work(AbortSignal.any([timeout.signal, ...(signal ? [signal] : [])]));
  } finally {
    clearTimeout(timer);
  }
}

async function carryOut(context: Context, attempt: Attempt): Promise<Receipt> {
  const { store, root } = context;
  const { plan, approvedBy, signal } = attempt;
  const { name, purl, digest, origin, kind, installScripts, keep } = plan;
  await store.record({ type: "approved", tool: name, purl, digest, detail: `by ${approvedBy}` });

  try {
    const environment = store.begin(name);
    const { packages, programs: all } = await fill(join(store.folder(name), environment), context, attempt);
    const programs = all.filter((program) => PROGRAM_NAME.test(program));
    const receipt: Receipt = {
      version: RECEIPT_VERSION,
      package: plan.package,
      name,
      purl,
      origin,
      kind,
      installScripts,
      keep,
      root,
      digest,
      approvedBy,
      environment,
      programs,
      packages,
      program: defaultProgram(plan, programs),
      installedAt: new Date().toISOString(),
    };
    // The ledger first: a crash between the two leaves a leftover, and never a tool that nobody recorded.
    const detail = plan.replaces && `replacing ${plan.replaces}`;
    await store.record({
      type: "installed",
      tool: name,
      purl,
      digest,
      receipt: receiptDigest(receipt),
      detail,
      packages: packages.map((each) => each.purl),
    });
    store.commit(receipt);
    return receipt;
  } catch (error) {
    throw await recorded(context, plan, signal.aborted ? interrupted(plan) : explained(error, plan));
  } finally {
    store.tidy(name);
  }
}

async function fill(
  folder: string,
  { onWarning }: Context,
  { plan, policy, signal }: Attempt,
): Promise<Installation> {
  const job: Job = {
    spec: plan.package,
    installScripts: plan.installScripts,
    mirror: plan.policy.mirror,
    folder,
    scratch: join(folder, "scratch"),
    cutoff: releaseCutoff(policy),
    signal,
    onWarning,
    judge(packages, dates = []) {
      const ofAge = dates.flatMap(({ release, releasedAt }) => objectionsToAge(policy, release, releasedAt));
      const reasons = [...objectionsToTree(policy, plan.package, packages), ...ofAge];
      if (reasons.length > 0) throw refusal(policy, plan.name, reasons);
    },
    judgeIndexes(indexes) {
      const reasons = objectionsToIndexes(policy, indexes);
      if (reasons.length > 0) throw refusal(policy, plan.name, reasons);
    },
    refuse(reason) {
      throw refusal(policy, plan.name, [reason]);
    },
  };
  mkdirSync(job.scratch);
  const installation = await (job.spec.ecosystem === "npm" ? installFromNpm(job) : installFromPypi(job));
  rmSync(job.scratch, { recursive: true, force: true });
  return installation;
}

async function recorded({ store }: Context, { name, purl }: Plan, error: AmkError): Promise<AmkError> {
  const type = error.kind === "refusal" ? "refused" : "failed";
  await store.record({ type, tool: name, purl, detail: clip(oneLine(error.message), 500) });
  return error;
}

function explained(cause: unknown, { name }: Plan): AmkError {
  if (isAmkError(cause) && cause.code !== "command_failed") return cause;
  const usual = systemErrorCode(cause)
    ? "Check the free space and the permissions of amk's home folder."
    : 'Run "amk tools doctor".';
  const advice = isAmkError(cause) ? cause.hint : usual;
  return new AmkError("install_failed", `${name} was not installed. ${messageOf(cause)}`, {
    hint: `Nothing was left behind. ${advice}`,
    cause,
  });
}

function interrupted({ name }: Plan): AmkError {
  const message = `The install of ${name} was interrupted, or took more than ${TIMEOUT_MINUTES} minutes.`;
  return new AmkError("install_interrupted", message, { hint: "Nothing was left behind. Run it again." });
}
