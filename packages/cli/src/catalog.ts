import { existsSync } from "node:fs";
import { join } from "node:path";
import { AmkError, systemErrorCode, type HookEvent, type Skill, type SkillSource } from "@amk/core";
import { amkHome } from "@amk/core/project";

interface KnownSkill {
  packageName: string;
  /** First words of its commands. Only a shortcut: any word is also looked up in every installed skill. */
  commands: readonly string[];
  /** The hook events that it listens for, so that no other hook need load it. Without this, every hook does. */
  events?: readonly HookEvent["type"][];
  /** It provides the others' embedder while this file is in amk's home. Only then does a search load it. */
  embedderSwitch?: string;
  /** A literal import, so that Node resolves it from this package and the kit can bundle it. */
  load: () => Promise<{ skill: Skill }>;
  /** The skill without its commands, where it offers that. */
  loadForHooks?: () => Promise<{ skill: Skill }>;
}

export const CATALOG: readonly KnownSkill[] = [
  {
    packageName: "@amk/codebase-memory",
    commands: [
      "callees callers changed cite coverage def drift file find graph impact importers index map",
      "orphans routes search show stats trace",
    ].flatMap((names) => names.split(" ")),
    events: [],
    load: () => import("@amk/codebase-memory/skill"),
  },
  {
    packageName: "@amk/session-memory",
    commands: ["forget", "recall", "remember", "run", "session", "signal"],
    events: ["start", "compacted", "prompt", "turn-end"],
    load: () => import("@amk/session-memory/skill"),
    loadForHooks: () => import("@amk/session-memory/hook-skill"),
  },
  {
    packageName: "@amk/durable-memory",
    commands: ["notes"],
    events: ["touch", "compacted"],
    load: () => import("@amk/durable-memory/skill"),
  },
  {
    packageName: "@amk/spec-first",
    commands: ["spec"],
    events: ["compacted"],
    load: () => import("@amk/spec-first/skill"),
  },
  {
    packageName: "@amk/dev-recap",
    commands: ["recap"],
    events: ["start"],
    load: () => import("@amk/dev-recap/skill"),
  },
  {
    packageName: "@amk/tool-provisioning",
    commands: ["tools"],
    events: [],
    load: () => import("@amk/tool-provisioning/skill"),
  },
  {
    packageName: "@amk/semantic-search",
    commands: ["semantic"],
    events: [],
    embedderSwitch: "semantic/enabled.json",
    load: () => import("@amk/semantic-search/skill"),
  },
  {
    packageName: "@amk/viewer",
    commands: ["view"],
    events: [],
    load: () => import("@amk/viewer/skill"),
  },
];

/** Comes with core, and joins whichever skills it is composed with. No hook needs it. */
const BRIEF: SkillSource = Object.assign(async () => (await import("@amk/core/brief")).briefSkill, {
  events: [],
  hasEmbedder: false,
});

/** Every known skill, with the likely owner of `command` first so that no other need be loaded. */
export function skillSources(command: string | undefined): SkillSource[] {
  const owner = ownerOf(command);
  const ordered = owner ? [owner, ...CATALOG.filter((known) => known !== owner)] : CATALOG;
  const sources = ordered.map(sourceOf);
  return owner ? [...sources, BRIEF] : [BRIEF, ...sources];
}

/** The skills that `amk init --skills` picked, or all. */
export function pickedSources(picked: readonly string[] | undefined, catalog = CATALOG): SkillSource[] {
  const isPicked = (known: KnownSkill) =>
    known.embedderSwitch !== undefined || (picked?.includes(shortName(known)) ?? true);
  return [BRIEF, ...catalog.filter(isPicked).map(sourceOf)];
}

/** The picked skills, each in its lightest form that can answer a hook. */
export function hookSources(picked: readonly string[] | undefined): SkillSource[] {
  const lighter = (known: KnownSkill) => ({ ...known, load: known.loadForHooks ?? known.load });
  return pickedSources(picked, CATALOG.map(lighter));
}

function sourceOf(known: KnownSkill): SkillSource {
  const { events, embedderSwitch } = known;
  const source = Object.assign(() => loadIfInstalled(known), { events });
  // A getter, so that a running server follows the switch.
  return Object.defineProperty(source, "hasEmbedder", {
    get: () => embedderSwitch !== undefined && existsSync(join(amkHome(), embedderSwitch)),
  });
}

/** The installed skills, each by its package's name without the scope. */
export async function installedSkills(only?: readonly string[]): Promise<Map<string, Skill>> {
  const installed = new Map<string, Skill>();
  for (const known of CATALOG) {
    if (only && !only.includes(shortName(known))) continue;
    const skill = await loadIfInstalled(known);
    if (skill) installed.set(shortName(known), skill);
  }
  return installed;
}

/** The packages that are not installed; given a command, only the one that would provide it. */
export async function missingPackages(command?: string): Promise<string[]> {
  const missing: string[] = [];
  for (const known of CATALOG) {
    if (command !== undefined && known !== ownerOf(command)) continue;
    if (!(await loadIfInstalled(known))) missing.push(known.packageName);
  }
  return missing;
}

const shortName = ({ packageName }: KnownSkill) => packageName.slice("@amk/".length);

function ownerOf(command: string | undefined): KnownSkill | undefined {
  return CATALOG.find((known) => command !== undefined && known.commands.includes(command));
}

async function loadIfInstalled(known: KnownSkill): Promise<Skill | undefined> {
  return (await importIfInstalled(known.packageName, () => known.load()))?.skill;
}

export function notInstalled(command: string, packageName: string): AmkError {
  return new AmkError(
    "skill_not_installed",
    `"amk ${command}" needs ${packageName}, which is not installed.`,
    {
      hint: `Install it beside @amk/cli: npm install ${packageName}`,
    },
  );
}

export async function importIfInstalled<Module>(
  packageName: string,
  load: () => Promise<Module>,
): Promise<Module | undefined> {
  try {
    return await load();
  } catch (error) {
    // A package that is present but lacks a dependency of its own is broken, not absent.
    const isAbsent =
      systemErrorCode(error) === "ERR_MODULE_NOT_FOUND" && String(error).includes(`'${packageName}'`);
    if (isAbsent) return undefined;
    throw error;
  }
}
