import { AmkError } from "../errors.js";
import { checkArguments, type KeysOf } from "../skill/arguments.js";
import { isBound, isSharedFor } from "../skill/audience.js";
import { COMPOSE_OPTIONS, composeSkills, type ComposeOptions, type Kit } from "../skill/compose.js";
import type { Operation, Skill } from "../skill/contract.js";
import { shortForm, type ListedTool } from "./short-form.js";
import { groupOf, toolFor, toolName, type Tool } from "./tool.js";

export interface ToolboxOptions extends ComposeOptions {
  /** What to offer beside the skills' default tools: groups such as `codebase`, single tools, or `all`. */
  tools?: readonly string[];
  /** Leaves out every tool that writes. */
  readOnly?: boolean;
}

export interface Toolbox {
  tools: Tool[];
  /** The few of them that an MCP server lists: those that were asked for, and a short form of the most useful. */
  listed: ListedTool[];
  /** The composed skills that the tools run on. */
  kit: Kit;
  close(): Promise<void>;
}

interface Candidate {
  name: string;
  skill: Skill;
  operation: Operation;
}

const OPTIONS: KeysOf<ToolboxOptions> = { ...COMPOSE_OPTIONS, tools: true, readOnly: true };

/**
 * Turns skills into plain tools for a model. No engine opens until one of its tools is called. The tools are bound
 * to one namespace, the default one if none is given, unless `anyNamespace` is set.
 */
export async function openTools({
  tools: asked = [],
  readOnly,
  anyNamespace = false,
  ...rest
}: ToolboxOptions): Promise<Toolbox> {
  checkArguments("openTools", arguments, [OPTIONS]);
  const options = { ...rest, anyNamespace };
  const kit = composeSkills(options);
  const candidates = (await kit.skills()).flatMap((skill) =>
    skill.operations
      .filter((operation) => mayBeServed(skill, operation))
      .filter(
        ({ name }) => !(isSharedFor(skill, options) && skill.serving?.privateOperations?.includes(name)),
      )
      .map((operation) => ({ name: toolName(skill, operation), skill, operation })),
  );
  assertDistinct(candidates);
  assertKnown(asked, candidates);

  const isAsked = (candidate: Candidate) => asked.some((word) => selects(word, candidate));
  const tools: Tool[] = [];
  const listed: ListedTool[] = [];
  for (const candidate of candidates.filter((each) => isDefault(each) || isAsked(each))) {
    const { skill, operation } = candidate;
    if (readOnly && operation.effect !== "read") continue;
    const tool = toolFor(skill, operation, kit, isBound(skill, options));
    const listings = isAsked(candidate) ? undefined : skill.serving?.listed;
    const listing = listings?.[operation.name];
    tools.push(tool);
    if (!listings) listed.push(tool);
    else if (listing) listed.push(shortForm(tool, listing));
  }
  return { tools, listed, kit, close: () => kit.close() };
}

function mayBeServed(skill: Skill, { name, effect, inputSchema }: Operation): boolean {
  // `yes` stands for a person's confirmation, which a model must not give itself.
  const needsApproval = effect === "needs-approval" || "yes" in inputSchema.properties;
  return !needsApproval && !skill.serving?.withheld?.includes(name);
}

function isDefault({ skill, operation }: Candidate): boolean {
  return skill.serving?.defaults?.includes(operation.name) ?? false;
}

function selects(word: string, { name, skill, operation }: Candidate): boolean {
  return word === "all" || word === name || word === groupOf(skill, operation);
}

function assertKnown(asked: readonly string[], candidates: readonly Candidate[]): void {
  const unknown = asked.find((word) => word !== "all" && !candidates.some((each) => selects(word, each)));
  if (unknown === undefined) return;
  const groups = new Set(candidates.map(({ skill, operation }) => groupOf(skill, operation)));
  throw new AmkError("invalid_input", `"${unknown}" names no tool or group that can be served.`, {
    kind: "usage",
    hint: `Name a tool, or choose from: ${[...groups, "all"].join(", ")}.`,
  });
}

/** A kit finds an operation by its name alone, so a second of that name would run the first in its place. */
function assertDistinct(candidates: readonly Candidate[]): void {
  for (const [position, { name, skill, operation }] of candidates.entries()) {
    const earlier = candidates
      .slice(0, position)
      .find((other) => other.name === name || other.operation.name === operation.name);
    if (!earlier) continue;
    const message = `"${operation.name}" of ${skill.name} clashes with "${earlier.operation.name}" of ${earlier.skill.name}.`;
    throw new AmkError("duplicate_operation", message, { hint: "Rename one of them." });
  }
}
