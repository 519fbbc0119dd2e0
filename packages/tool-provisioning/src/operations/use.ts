import { counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { ToolProvisioning } from "../provisioning.js";
import type { InstalledTool } from "../use/list.js";
import type { Removal } from "../use/remove.js";
import { untilInterrupted } from "./signals.js";

const name = field.text("An installed tool");

export const run = defineOperation({
  name: "tools run",
  description: 'Run an installed tool, and exit with its status. Put "--" before its arguments.',
  effect: "write",
  input: {
    name,
    args: field.list("The tool's arguments"),
    program: v.optional(field.text("Another of its programs, or node or python")),
    capture: field.flag("Give it no input and collect its output, for --json"),
  },
  positionals: ["name", "args"],
  run: (tools: ToolProvisioning, { name: tool, args, program, capture }, { cwd }) =>
    untilInterrupted((signal) => tools.run(tool, args, { program, cwd, signal, inheritStdio: !capture }), {
      sharesTerminal: true,
    }),
  render: ({ stdout, stderr }) => (stdout + stderr).trimEnd(),
  ok: ({ status }) => status === 0,
  exitStatus: ({ status }) => status,
});

export const list = defineOperation({
  name: "tools list",
  description: "List the tools that amk has installed.",
  effect: "read",
  input: field.paging(50),
  run: (tools: ToolProvisioning, paging) => tools.list(paging),
  render(found, { offset }) {
    const rows = found.total === 0 ? ["No tool is installed."] : renderPage(found, toolRow, { offset });
    const unfinished = found.unfinished.map(
      (tool) => `${tool}: an install is under way, or was cut short. "amk tools sweep" removes what it left.`,
    );
    return [...rows, ...unfinished].join("\n");
  },
});

function toolRow({
  name: tool,
  purl,
  origin,
  program,
  packageCount,
  keep,
  installedAt,
  root,
}: InstalledTool): string {
  const facts = [
    `runs ${program}`,
    counted(packageCount, "package"),
    ...(origin === "curated" ? [] : ["not curated"]),
    keep ? "kept" : `for a task in ${root}`,
  ];
  return `${tool} ${purl} ${installedAt.slice(0, 10)}: ${facts.join(", ")}`;
}

export const uninstall = defineOperation({
  name: "tools uninstall",
  description: "Delete an installed tool's folder.",
  effect: "write",
  input: { name },
  positionals: ["name"],
  run: (tools: ToolProvisioning, input) => tools.uninstall(input.name),
  render: (removal) => `Removed ${removalRow(removal)}`,
});

export const sweep = defineOperation({
  name: "tools sweep",
  description:
    "Remove what this project's tasks left: tools not installed with --keep, and unfinished installs.",
  effect: "needs-approval",
  input: {
    all: field.flag("Sweep for every project"),
    yes: field.flag("Remove them, rather than list them"),
  },
  run: (tools: ToolProvisioning, { all, yes }) => tools.sweep({ all, dryRun: !yes }),
  awaitsApproval: ({ dryRun, total }) => dryRun && total > 0,
  render({ items, dryRun }) {
    if (items.length === 0) return "There is nothing to sweep.";
    const rows = items.map((removal) => `${dryRun ? "Would remove" : "Removed"} ${removalRow(removal)}`);
    return [...rows, ...(dryRun ? ["Add --yes to remove them."] : [])].join("\n");
  },
});

function removalRow({ name: tool, purl }: Removal): string {
  return purl ? `${tool} (${purl})` : `what an unfinished install of ${tool} left`;
}
