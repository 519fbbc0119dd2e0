import { SKILL_API_VERSION, type Operation, type Skill } from "@amk/core";
import { install, plan, search } from "./operations/obtain.js";
import { audit, doctor, syncPolicy } from "./operations/oversee.js";
import { list, run, sweep, uninstall } from "./operations/use.js";
import type { ToolProvisioning, ToolProvisioningOptions } from "./provisioning.js";

const operations = [search, plan, install, run, list, uninstall, sweep, audit, doctor, syncPolicy];

/** A model may look. Whatever installs, runs, removes or reaches the network stays on the command line. */
const SERVED: readonly Operation<ToolProvisioning>[] = [search, plan, list];

export const skill: Skill<ToolProvisioning> = {
  apiVersion: SKILL_API_VERSION,
  name: "tools",
  description: "Tool provisioning: get a tool after a person's yes, in a folder of its own",
  operations,
  serving: {
    withheld: operations.filter((operation) => !SERVED.includes(operation)).map(({ name }) => name),
    isPrivate: true,
  },
  guidance: async () => (await import("./guidance.js")).guidance,
  importPythonKit: async (request) =>
    (await import("./policy/python-kit-registry.js")).importPythonKit(request),
  diagnose: async ({ root }) => (await open({ root })).doctor({ offline: true }),
  privateData: async () => [
    {
      name: "tool-ledger",
      description: "the ledger of provisioned tools",
      scope: "user",
      folder: "tools",
      // The head first: a ledger may be ahead of its head, but never behind it.
      files: ["ledger.jsonl.head", "ledger.jsonl"],
      kind: "ledger",
    },
  ],
  open: ({ root, confirm, onWarning }) => open({ root, confirm, onWarning }),
};

async function open(options: ToolProvisioningOptions): Promise<ToolProvisioning> {
  return (await import("./provisioning.js")).openToolProvisioning(options);
}
