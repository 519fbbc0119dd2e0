import { resolve } from "node:path";
import { checkArguments, checkCalls, type Check, type Confirm, type Reporter } from "@amk/core";
import type { Page, PageRequest } from "@amk/core/output";
import { amkHome, resolveRoot } from "@amk/core/project";
import type { Audit } from "./audit/audit.js";
import type { Context } from "./context.js";
import { checkFiles } from "./doctor/local.js";
import type { InstallOptions, InstallResult } from "./install/install.js";
import { makePlan, type Plan, type PlanOptions } from "./plan/plan.js";
import { readPolicy } from "./policy/policy.js";
import type { SyncedPolicy, SyncOptions } from "./policy/sync.js";
import { METHODS, OPTIONS } from "./signatures.js";
import { Store } from "./store/store.js";
import { list, type ToolList } from "./use/list.js";
import { sweep, uninstall, type Removal, type Sweep, type SweepOptions } from "./use/remove.js";
import { run, type RunOptions, type RunResult } from "./use/run.js";
import { search, type Match } from "./use/search.js";

export interface ToolProvisioningOptions extends Reporter {
  /** The project. Defaults to the enclosing repository. */
  root?: string;
  /** Where tools and their ledger live. Defaults to `$AMK_HOME`. */
  home?: string;
  /** Asks a person about a plan. It counts as approval on a terminal, so no model may answer it. */
  confirm?: Confirm;
  /** A file to take the place of the machine's policy. */
  systemPolicy?: string;
}

/** Opens the engine. It makes no file until something is installed or refused. */
export async function openToolProvisioning(options: ToolProvisioningOptions = {}): Promise<ToolProvisioning> {
  checkArguments("openToolProvisioning", arguments, [OPTIONS]);
  const root = resolveRoot(options.root);
  const home = resolve(options.home ?? amkHome());
  return checkCalls(METHODS, new ToolProvisioning({ ...options, root, home, store: new Store(home, root) }));
}

/** A `tool` is a name from the registry, `npm:NAME@VERSION` or `pypi:NAME==VERSION`. */
export class ToolProvisioning {
  readonly #context: Context;

  /** @internal Use `openToolProvisioning`. */
  constructor(context: Context) {
    this.#context = context;
  }

  async search(query = "", paging: PageRequest = {}): Promise<Page<Match>> {
    return search(this.#context, query, paging);
  }

  async plan(tool: string, options: PlanOptions = {}): Promise<Plan> {
    return makePlan(this.#context, await readPolicy(this.#context), tool, options);
  }

  /** Throws a refusal unless the plan is approved and the policy allows all of it. */
  async install(tool: string, options: InstallOptions = {}): Promise<InstallResult> {
    return (await import("./install/install.js")).install(this.#context, tool, options);
  }

  /** Resolves whatever the tool's exit status. */
  async run(tool: string, args: readonly string[] = [], options: RunOptions = {}): Promise<RunResult> {
    return run(this.#context, tool, args, options);
  }

  async list(paging: PageRequest = {}): Promise<ToolList> {
    return list(this.#context.store, paging);
  }

  async uninstall(tool: string): Promise<Removal> {
    return uninstall(this.#context, tool);
  }

  async sweep(options: SweepOptions = {}): Promise<Sweep> {
    return sweep(this.#context, options);
  }

  async audit(): Promise<Audit> {
    return (await import("./audit/audit.js")).audit(this.#context);
  }

  /** Unless `offline`, also runs the package managers and asks whether their registries answer. */
  async doctor({ offline = false } = {}): Promise<Check[]> {
    const policy = await readPolicy(this.#context);
    const checks = checkFiles(this.#context, policy);
    return offline
      ? checks
      : [...checks, ...(await (await import("./doctor/network.js")).checkManagers(policy))];
  }

  async syncPolicy(url: string, options: SyncOptions = {}): Promise<SyncedPolicy> {
    return (await import("./policy/sync.js")).syncPolicy(this.#context, url, options);
  }

  /** Nothing stays open between calls. */
  async close(): Promise<void> {}
}
