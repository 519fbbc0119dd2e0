import type { Plan } from "./plan.js";

export const ORIGINS = {
  curated: "curated",
  project: "NOT CURATED, from this project",
  explicit: "NOT CURATED",
};

const LABEL_WIDTH = 13;

/** The plan as a person reads it before saying yes. */
export function describePlan(plan: Plan): string {
  const { name, purl, origin, summary, policy, risk, package: spec } = plan;
  const ownSource = `the registry that ${spec.ecosystem === "npm" ? "npm" : "pip"} is set to use`;
  const scripts = spec.ecosystem === "npm" ? "install scripts" : "source builds";
  const rows: [label: string, ...lines: (string | undefined)[]][] = [
    ["Tool", `${name}: ${purl} (${ORIGINS[origin]})`],
    ["Summary", summary && (origin === "curated" ? summary : JSON.stringify(summary))],
    [
      "From",
      policy.mirror ? `${policy.mirror}, the policy's mirror` : ownSource,
      policy.requiredIndex && `The policy refuses any but ${policy.requiredIndex}`,
    ],
    ["Destination", plan.destination],
    ["Replaces", plan.replaces],
    ["Commands", ...plan.commands.map((words) => words.join(" "))],
    ["Scripts", `${scripts} are ${plan.installScripts ? "ON" : "off"}`],
    ["Kept", plan.keep ? "until it is uninstalled" : 'until "amk tools sweep"'],
    ["Risk", `${risk.level}; like any program, it runs with your rights`, ...risk.reasons],
    ["Policy", ...verdict(policy)],
    ["Digest", plan.digest],
  ];
  return rows
    .flatMap(([label, ...lines]) =>
      lines.filter(Boolean).map((line, index) => `${(index === 0 ? label : "").padEnd(LABEL_WIDTH)}${line}`),
    )
    .join("\n");
}

function verdict({ allowed, reasons, sources, minimumReleaseAgeDays: days }: Plan["policy"]): string[] {
  if (!allowed) return ["REFUSED", ...reasons];
  if (sources.length === 0) return ["allowed: there is no policy"];
  const checks = days > 0 ? `Deny lists and a minimum age of ${days} days` : "Deny lists";
  return [
    `allowed by ${sources.map(({ path }) => path).join(" and ")}`,
    `${checks} are checked for every dependency during the install.`,
  ];
}
