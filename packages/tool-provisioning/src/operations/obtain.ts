import { counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { describePlan, ORIGINS } from "../plan/describe.js";
import type { Plan, PlanOptions } from "../plan/plan.js";
import type { ToolProvisioning } from "../provisioning.js";
import type { Match } from "../use/search.js";
import { untilInterrupted } from "./signals.js";

const planFields = {
  name: field.text("A tool from the registry, npm:NAME@VERSION or pypi:NAME==VERSION"),
  allowScripts: field.flag("Let npm run install scripts, or pip build from source"),
  keep: field.flag('Spare it from "amk tools sweep"'),
};

export const search = defineOperation({
  name: "tools search",
  description: "Find a tool for a task in the registry, and say whether it is already on this machine.",
  effect: "read",
  input: {
    words: v.optional(field.text("What the tool must do; leave it out to list all")),
    ...field.paging(8),
  },
  positionals: ["words"],
  run: (tools: ToolProvisioning, { words, ...paging }) => tools.search(words, paging),
  render(found, { offset }) {
    if (found.total === 0) {
      return 'No tool matches. Try other words, or plan a package: "amk tools plan npm:NAME@VERSION" or "pypi:NAME==VERSION".';
    }
    return renderPage(found, matchRow, { offset }).join("\n");
  },
});

function matchRow({
  name,
  purl,
  kind,
  origin,
  summary,
  usage,
  installedVersion,
  foundAt,
  allowed,
}: Match): string {
  const marks = [
    kind !== "command" && kind,
    origin !== "curated" && ORIGINS[origin],
    !allowed && "REFUSED by policy",
    installedVersion && `INSTALLED ${installedVersion}: ${runLine(name, usage)}`,
    foundAt && `ON THIS MACHINE: ${foundAt}`,
  ].filter(Boolean);
  const text = origin === "curated" ? summary : JSON.stringify(summary);
  return `${name} ${purl}${marks.map((mark) => ` [${mark}]`).join("")}\n  ${text}`;
}

export const plan = defineOperation({
  name: "tools plan",
  description: "Show what installing a tool would do, with the digest that approves it. Runs nothing.",
  effect: "read",
  input: planFields,
  positionals: ["name"],
  run: (tools: ToolProvisioning, { name, ...options }) => tools.plan(name, options),
  render: (planned, input) => `${describePlan(planned)}\n\n${nextStep(planned, input)}`,
});

function nextStep({ name, policy, digest, installed }: Plan, input: PlanOptions & { name: string }): string {
  if (!policy.allowed) return "It cannot be installed. Choose another tool, or ask the policy's owner.";
  if (installed && !input.keep) return `It is already installed: amk tools run ${name} -- ARGS`;

  // A shell would take the brackets of PyPI's extras for a pattern.
  const request = /[[!]/.test(input.name) ? `'${input.name}'` : input.name;
  const options = [input.allowScripts && "--allow-scripts", input.keep && "--keep"].filter(Boolean);
  const command = ["amk tools install", request, ...options].join(" ");
  if (policy.needsTerminal)
    return `Nothing was run. The user must run this in their own terminal:\n  ${command}`;
  return `Nothing was run. Show this plan to the user, and only after their yes:\n  ${command} --approve ${digest}`;
}

export const install = defineOperation({
  name: "tools install",
  description:
    "Install a tool into a folder of its own. It needs the approved plan's digest, or a yes on a terminal.",
  effect: "needs-approval",
  input: { ...planFields, approve: v.optional(field.text("The digest of the plan that the user agreed to")) },
  positionals: ["name"],
  run: (tools: ToolProvisioning, { name, ...options }) =>
    untilInterrupted((signal) => tools.install(name, { ...options, signal })),
  render({ name, purl, wasInstalled, packageCount, folder, program, programs, usage, kind }) {
    const others = programs.filter((each) => each !== program);
    return [
      `${wasInstalled ? "Already installed" : "Installed"} ${name}: ${purl}, ${counted(packageCount, "package")} in ${folder}`,
      `${kind === "mcp" ? "Give a host this command" : `Run ${program} with`}: ${runLine(name, usage)}`,
      ...(others.length > 0 ? [`With --program: ${others.join(", ")}`] : []),
    ].join("\n");
  },
});

function runLine(name: string, usage: string | undefined): string {
  return `amk tools run ${name} -- ${usage ?? "[ARGS]"}`;
}
