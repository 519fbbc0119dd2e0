import type { Skill } from "@amk/core";
import type { Part } from "../edits/part.js";
import { HOSTS, servedHosts } from "../hosts/all.js";
import { AGENTS_FILE, contractBlock, type Host, type Moment, type Place } from "../hosts/host.js";
import { launcherPart } from "../hosts/launcher.js";
import type { Choices } from "./choices.js";
import { assembleContract } from "./contract.js";
import type { Problem } from "./reconcile.js";
import { skillFoldersOf, skillParts, teamSkillParts } from "./skill-files.js";
import { readTeamCommands } from "./team-commands.js";
import { readTeamSubagents } from "./team-subagents.js";

/** Parts, under the words that the report has for them. */
export interface Group {
  purpose: string;
  parts: Part[];
}

/** The launcher, the contract and the skills. `isAgentsFileOpen` is false when amk may not write there. */
export async function foundation(
  skills: readonly Skill[],
  choices: Choices,
  place: Place,
  isAgentsFileOpen: boolean,
) {
  const guidance = (await Promise.all(skills.map(async (skill) => (await skill.guidance?.()) ?? []))).flat();
  const prompts = (await Promise.all(skills.map(async (skill) => (await skill.prompts?.()) ?? []))).flat();
  const documents = guidance.map(({ document }) => document);
  const served = servedHosts(choices.hosts);
  // When no host is known, every host is led to the contract and the skills.
  const instructed = choices.hosts.length === 0 ? HOSTS : served;
  const folders = skillFoldersOf(instructed);
  const taken = [...documents, ...prompts].map(({ name }) => name);
  const team = teamSkillParts(place.root, taken, folders);
  const commands = readTeamCommands(place.root, [...taken, ...team.names]);
  const subagents = readTeamSubagents(place.root);
  const contract = assembleContract(guidance);

  const groups: Group[] = [
    { purpose: "the contract", parts: [contractBlock(AGENTS_FILE, contract)] },
    ...instructed.map((host) => ({
      purpose: `the contract, for ${host.title}`,
      parts:
        host.instructions?.({ contract, isInAgentsFile: isAgentsFileOpen, isPrivate: place.isPrivate }) ?? [],
    })),
    { purpose: "the launcher", parts: [launcherPart()] },
    { purpose: "a skill", parts: documents.flatMap((document) => skillParts(document, folders)) },
    { purpose: "a team skill", parts: team.parts },
    ...served.map((host) => ({
      purpose: `a command for ${host.title}`,
      parts: prompts.flatMap((prompt) => host.command?.(prompt) ?? []),
    })),
    ...served.flatMap((host) => [
      {
        purpose: `a team command for ${host.title}`,
        parts: commands.items.flatMap(
          ({ prompt, settings }) => host.command?.(prompt, settings[host.id]) ?? [],
        ),
      },
      {
        purpose: `a team subagent for ${host.title}`,
        parts: subagents.items.flatMap((agent) => host.subagent?.(agent) ?? []),
      },
    ]),
  ];
  const problems: Problem[] = [...team.problems, ...commands.problems, ...subagents.problems];
  return { groups, problems };
}

export function wiring(skills: readonly Skill[], choices: Choices, place: Place): Group[] {
  return HOSTS.flatMap((host) => [
    { purpose: `hooks for ${host.title}`, parts: hookParts(host, skills, choices, place) },
    {
      purpose: `the MCP server for ${host.title}`,
      parts: choices.mcp.includes(host.id) ? host.mcp.parts(place) : [],
    },
  ]);
}

/** Each wired event costs the user a process, so only those that something listens for are wired. */
export function hookParts(host: Host, skills: readonly Skill[], choices: Choices, place: Place): Part[] {
  const moments = new Set<Moment>(
    choices.hooks.includes(host.id) ? skills.flatMap((skill) => skill.hooks?.events ?? []) : [],
  );
  if (choices.guard.includes(host.id)) moments.add("guard");
  return moments.size > 0 && host.hooks ? host.hooks.parts(moments, place) : [];
}
