import { accessSync, constants, statSync } from "node:fs";
import { dirname } from "node:path";
import { isAmkError, messageOf, type Check } from "@amk/core";
import { readLedger } from "@amk/core/ledger";
import { counted } from "@amk/core/output";
import type { Context } from "../context.js";
import type { Policy } from "../policy/policy.js";
import { readRegistry } from "../registry/entries.js";
import type { Store } from "../store/store.js";

type Finding = Omit<Check, "name">;

/** The checks that read files and nothing else. */
export function checkFiles({ root, store }: Context, policy: Policy): Check[] {
  return [
    checked("policy", () => checkPolicy(policy)),
    checked("registry", () => ({
      status: "PASS",
      detail: counted(readRegistry(root).length, "entry", "entries"),
    })),
    checked("installs", () => checkStore(store)),
  ];
}

function checked(name: string, check: () => Finding): Check {
  try {
    return { name, ...check() };
  } catch (error) {
    return {
      name,
      status: "FAIL",
      detail: messageOf(error),
      fix: isAmkError(error) ? error.hint : "Check its permissions.",
    };
  }
}

function checkPolicy({ sources }: Policy): Finding {
  const broken = sources.find(({ problem }) => problem !== undefined);
  if (broken) {
    const detail = `${broken.path} cannot be read, so no tool is installed or run. ${broken.problem}`;
    return { status: "FAIL", detail, fix: "Ask the policy's owner to mend it." };
  }
  const system = sources.find(({ source }) => source === "system")?.path;
  const open = system && [system, dirname(system)].find(isOpenToUsers);
  if (open) {
    const detail = `${open} can be changed without admin rights, so the system's policy binds nobody.`;
    return { status: "WARN", detail, fix: "Ask the policy's owner to let only root write to it." };
  }
  const files = sources.map(({ path, source }) => `${path} (${source})`);
  return { status: "PASS", detail: files.join(", ") || "There is none" };
}

function isOpenToUsers(path: string): boolean {
  // Node does not see Windows's access lists.
  if (process.platform === "win32") return false;
  if (process.getuid?.() === 0) return (statSync(path).mode & constants.S_IWOTH) !== 0;
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function checkStore(store: Store): Finding {
  const fault = readLedger(store.ledger).faults.find(({ kind }) => kind !== "torn");
  if (fault) {
    return {
      status: "WARN",
      detail: `Ledger line ${fault.line}: ${fault.message}`,
      fix: 'See "amk tools audit".',
    };
  }
  const unfinished = store.unfinished();
  if (unfinished.length > 0) {
    return { status: "WARN", detail: `Unfinished: ${unfinished.join(", ")}`, fix: 'Run "amk tools sweep".' };
  }
  return { status: "PASS", detail: counted(store.receipts().length, "tool") };
}
