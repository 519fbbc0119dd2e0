import { existsSync } from "node:fs";
import { AmkError } from "@amk/core";
import type { Page } from "@amk/core/output";
import type { Context } from "../context.js";
import { isSamePackage, parseSpec, purlOf } from "../package-spec.js";
import { readRegistry } from "../registry/entries.js";
import { toolName } from "../registry/lookup.js";

export interface Removal {
  name: string;
  /** Undefined for what an unfinished install left. */
  purl?: string;
}

export interface SweepOptions {
  /** Takes the tools of every project, not only this one's. */
  all?: boolean;
  /** Only says what would go. */
  dryRun?: boolean;
}

export interface Sweep extends Page<Removal> {
  dryRun: boolean;
}

/** Works whatever the policy or the ledger's entries say. */
export async function uninstall(context: Context, request: string): Promise<Removal> {
  const { store, root } = context;
  const spec = parseSpec(request);
  const name = toolName(request, spec ? readRegistry(root) : []);
  const held = store.receipt(name);
  if (spec && held && !isSamePackage(spec, held.package)) {
    throw notInstalled(purlOf(spec), `The installed ${name} is another package, ${held.purl}.`);
  }
  const isPresent = () => store.receipt(name) !== undefined || store.unfinished().includes(name);
  if (!isPresent()) throw notInstalled(name, '"amk tools list" shows what is.');

  return store.exclusively(async () => {
    const removal = { name, purl: store.receipt(name)?.purl };
    if (isPresent()) await remove(context, removal, "uninstall");
    return removal;
  }, context);
}

/** Removes the tools that were not installed to keep, and whatever unfinished installs left. */
export async function sweep(context: Context, { all, dryRun = false }: SweepOptions): Promise<Sweep> {
  const { store, root } = context;
  const find = (): Removal[] => {
    // A project that is gone can no longer sweep for itself.
    const tools = store
      .receipts()
      .filter((each) => !each.keep && (all || each.root === root || !existsSync(each.root)));
    const unfinished = store.unfinished().filter((name) => !tools.some((tool) => tool.name === name));
    return [...tools.map(({ name, purl }) => ({ name, purl })), ...unfinished.map((name) => ({ name }))];
  };
  if (find().length === 0) return { items: [], total: 0, dryRun };

  return store.exclusively(async () => {
    const items = find();
    if (!dryRun) for (const removal of items) await remove(context, removal, "sweep");
    return { items, total: items.length, dryRun };
  }, context);
}

async function remove({ store, onWarning }: Context, { name, purl }: Removal, by: string): Promise<void> {
  if (purl) store.remove(name);
  else store.tidy(name);
  await store.record({ type: purl ? "removed" : "cleaned", tool: name, purl, detail: `by ${by}` });

  const folder = store.folder(name);
  if (purl && existsSync(folder))
    onWarning?.(`${folder} stays, as it holds files that amk did not put there.`);
}

export function notInstalled(name: string, hint: string): AmkError {
  return new AmkError("tool_not_installed", `${name} is not installed.`, { hint });
}
