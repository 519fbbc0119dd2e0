import { AmkError } from "@amk/core";
import { purlOf, type Release } from "../package-spec.js";
import { isMirror } from "./mirror.js";
import type { Pattern } from "./patterns.js";
import type { Policy } from "./policy.js";

const DAY_MS = 86_400_000;
const MAX_REASONS = 10;

/** Why the policy refuses a tool, as far as that can be told before its dependencies are known. */
export function objectionsToTool(
  policy: Policy,
  tool: Release,
  { installScripts }: { installScripts: boolean },
): string[] {
  const unreadable = policy.sources
    .filter(({ problem }) => problem !== undefined)
    .map(({ path, problem }) => `The policy at ${path} cannot be read. ${problem}`);
  const matchesAny = (patterns: readonly Pattern[]) => patterns.some((pattern) => pattern.matches(tool));
  const unlisted = policy.layers
    .filter(({ allow }) => allow && !matchesAny(allow))
    .map(({ path }) => `${purlOf(tool)} is not on the allow list of ${path}.`);
  const blocked = policy.layers.flatMap(({ blocks = [], path }) =>
    blocks
      .filter(({ patterns, except }) => matchesAny(patterns) && !matchesAny(except))
      .map(({ why }) => `${purlOf(tool)} ${why} in ${path}.`),
  );
  return [
    ...unreadable,
    ...blocked,
    ...denials(policy, tool),
    ...unlisted,
    ...(installScripts ? scriptBans(policy, tool) : []),
  ];
}

/** Why it refuses a tool with these packages, the tool's own among them. */
export function objectionsToTree(policy: Policy, tool: Release, packages: readonly Release[]): string[] {
  const all = packages.flatMap((each) => denials(policy, each));
  return [...new Set([...objectionsToTool(policy, tool, { installScripts: false }), ...all])];
}

/** The latest moment at which a package may have been released, if there is one. */
export function releaseCutoff({ minimumReleaseAgeDays: days }: Policy): Date | undefined {
  return days > 0 ? new Date(Date.now() - days * DAY_MS) : undefined;
}

/** An age that could not be checked is not a pass. */
export function objectionsToAge(policy: Policy, release: Release, releasedAt: Date | undefined): string[] {
  const cutoff = releaseCutoff(policy);
  if (!cutoff || (releasedAt && releasedAt <= cutoff)) return [];
  const fact = releasedAt
    ? `was released at ${releasedAt.toISOString()}`
    : "has no release date in its registry";
  return [`${purlOf(release)} ${fact}, and the minimum age is ${policy.minimumReleaseAgeDays} days.`];
}

/** Why it refuses to let pip install from these indexes. */
export function objectionsToIndexes({ requiredIndex }: Policy, indexes: readonly string[]): string[] {
  if (!requiredIndex || indexes.every((index) => isMirror(index, requiredIndex.url))) return [];
  return [
    `${requiredIndex.path} lets packages come only from ${requiredIndex.url}, and pip is set to use another index.`,
    "A repository cannot choose the index. If the user trusts that one, they can name the file in AGENT_MEMORY_KIT_ORG_POLICY.",
  ];
}

export function refusal(policy: Policy, name: string, reasons: readonly string[]): AmkError {
  const rest = reasons.length > MAX_REASONS ? [`… and ${reasons.length - MAX_REASONS} more.`] : [];
  const message = [`The policy refuses ${name}.`, ...reasons.slice(0, MAX_REASONS), ...rest].join("\n  ");
  const contact = policy.layers.map((layer) => layer.contact).find(Boolean);
  const hint = `Choose another tool, or ask ${contact ?? "the policy's owner"}. Do not get it some other way.`;
  return new AmkError("policy_refused", message, { kind: "refusal", hint });
}

function denials({ layers }: Policy, release: Release): string[] {
  return layers.flatMap(({ deny, path }) => {
    const pattern = deny.find((each) => each.matches(release));
    return pattern ? [`${purlOf(release)} is denied by "${pattern.text}" in ${path}.`] : [];
  });
}

function scriptBans({ layers }: Policy, { ecosystem }: Release): string[] {
  return layers.flatMap(({ installScripts, deny, minimumReleaseAgeDays, path }) => {
    if (!installScripts) return [`${path} forbids install scripts and source builds.`];
    // pip runs a source package's build, and fetches what that needs, just to learn its dependencies.
    const checksTree = deny.length > 0 || minimumReleaseAgeDays > 0;
    if (ecosystem !== "pypi" || !checksTree) return [];
    return [`A source build would run before the deny list and release age of ${path} could be checked.`];
  });
}
