import type { Operation } from "@amk/core";
import { printable } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { installedPackages, notInstalled, pickedSources } from "../catalog.js";
import { importIfInstalled } from "../import-if-installed.js";
import { LEAN_VARIABLE } from "../hosts/ids.js";
import { collectPrivateData, copyPrivateSpecs } from "../private-data.js";
import { readChoices } from "../setup/chosen.js";
import { serverRoot } from "./server-root.js";
import { trimHeap } from "./trim-heap.js";

const BRIDGE = "@amk/mcp-bridge";

/** The loop that the contract asks for in every task. */
const LEAN_TOOLS = ["brief", "codebase_uses", "codebase_changed", "session_remember"];

/** `namedRoot` is the value of `--root`. */
export const mcp = (namedRoot: string | undefined): Operation =>
  defineOperation({
    name: "mcp",
    description: "Serve the installed skills to an MCP client over stdio. It runs until the client goes.",
    effect: "write",
    input: {
      tools: field.list('What to serve beside the default tools: a group, a tool, or "all"'),
      readOnly: field.flag("Leave out the tools that write"),
      shared: field.flag("Hide private memory, for a client that other people use too"),
      namespace: v.optional(field.text("Serve only this user's or agent's memory")),
      anyNamespace: field.flag("Let the model name any namespace in each call"),
      lean: field.flag(
        "List four tools and nothing else, for a host that has the skills and commands as files",
      ),
    },
    async run(_engine, { tools = [], readOnly, shared, namespace, anyNamespace, lean }) {
      const bridge = await importIfInstalled(BRIDGE, () => import("@amk/mcp-bridge"));
      if (!bridge) throw notInstalled("mcp", BRIDGE);

      const root = () => serverRoot(namedRoot);
      await collectPrivateData(root);
      // The launcher always names the root. A damaged receipt is for "amk doctor" to report.
      const picked = namedRoot === undefined ? undefined : readChoices(namedRoot, () => {}).skills;
      const asked = tools.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
      await bridge.serveMcp({
        root,
        skills: await pickedSources(picked, (warning) => console.error(printable(`amk: ${warning}`))),
        tools: await withoutUnusable(asked, picked),
        beforeCall() {
          // Most calls are answered within this turn of the event loop.
          setImmediate(trimHeap);
          return copyPrivateSpecs(root);
        },
        readOnly,
        // Left unset, it follows the namespace.
        shared: shared || undefined,
        namespace,
        anyNamespace,
        lean:
          lean || process.env[LEAN_VARIABLE] === "1"
            ? { listed: asked.length === 0 ? LEAN_TOOLS : undefined }
            : undefined,
      });
      // An index that is still being built would keep the process alive, with nobody to answer.
      setImmediate(() => process.exit()).unref();
    },
    render: () => "",
  });

/** Asking for the tools of a skill that cannot be used must not keep the others from being served. */
async function withoutUnusable(asked: string[], picked: readonly string[] | undefined): Promise<string[]> {
  if (asked.length === 0) return asked;
  const groups = (await installedPackages(picked)).flatMap(({ id, commands, fault }) =>
    fault ? [...id.split("-"), ...commands] : [],
  );
  return asked.filter((word) => !groups.includes(word.split("_")[0] ?? ""));
}
