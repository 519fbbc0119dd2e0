import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  AmkError,
  assertCompatible,
  isAmkError,
  messageOf,
  type HookEvent,
  type Skill,
  type SkillSource,
} from "@amk/core";
import { amkHome } from "@amk/core/project";
import { importIfInstalled } from "./import-if-installed.js";
import { importSkill, namedPackages, namesFile } from "./named-skills.js";
import { onNamedServer } from "./session-server.js";

interface KnownSkill {
  packageName: string;
  /** First words of its commands. Only a shortcut: any word is also looked up in every installed skill. */
  commands: readonly string[];
  /** The hook events that it listens for, so that no other hook need load it. Without this, every hook does. */
  events?: readonly HookEvent["type"][];
  /** It provides the others' embedder while this file is in amk's home. Only then does a search load it. */
  embedderSwitch?: string;
  /** `recall` points to what it holds, and so has to load it. */
  hasPointers?: boolean;
  /** Someone else's skill, which the user has named. */
  isNamed?: boolean;
  /** A literal import, so that Node resolves it from this package and the kit can bundle it. */
  load: () => Promise<{ skill?: Skill }>;
  /** The skill without its commands, where it offers that. */
  loadForHooks?: () => Promise<{ skill?: Skill }>;
}

export const CATALOG: readonly KnownSkill[] = [
  {
    packageName: "@amk/codebase-memory",
    commands: [
      "callees callers changed cite coverage def drift file find graph impact importers index map",
      "orphans routes search show stats trace uses why",
    ].flatMap((names) => names.split(" ")),
    events: ["search"],
    load: () => import("@amk/codebase-memory/skill"),
    loadForHooks: () => import("@amk/codebase-memory/hook-skill"),
  },
  {
    packageName: "@amk/session-memory",
    commands: ["forget", "recall", "remember", "run", "session", "signal"],
    events: ["start", "compacted", "prompt", "touch", "before-command", "after-command", "turn-end"],
    load: () => import("@amk/session-memory/skill").then(onNamedServer),
    loadForHooks: () => import("@amk/session-memory/hook-skill").then(onNamedServer),
  },
  {
    packageName: "@amk/durable-memory",
    commands: ["notes"],
    hasPointers: true,
    events: ["touch", "compacted"],
    load: () => import("@amk/durable-memory/skill"),
    loadForHooks: () => import("@amk/durable-memory/hook-skill"),
  },
  {
    packageName: "@amk/spec-first",
    commands: ["spec"],
    events: ["start", "compacted", "prompt", "touch", "turn-end"],
    load: () => import("@amk/spec-first/skill"),
    loadForHooks: () => import("@amk/spec-first/hook-skill"),
  },
  {
    packageName: "@amk/dev-recap",
    commands: ["recap"],
    hasPointers: true,
    events: [],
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

let skillsKnown: Promise<KnownSkill[]> | undefined;

/** amk's own skills, then those that the user had named when this process first asked. */
const knownSkills = () => (skillsKnown ??= findSkills());

async function findSkills(): Promise<KnownSkill[]> {
  const named = (packageName: string, load = () => importSkill(packageName)) => {
    return { packageName, commands: [], isNamed: true, load };
  };
  const isOthers = (name: string) => CATALOG.every(({ packageName }) => packageName !== name);
  const others = await namedPackages().then(
    (names) => names.filter(isOthers).map((name) => named(name)),
    // A list that cannot be read is reported like a skill that cannot, and stops no other.
    (error: unknown) => [named(namesFile(), () => Promise.reject(error))],
  );
  return [...CATALOG, ...others];
}

type Warn = (message: string) => void;

/** `forget` promises to erase what every skill holds, so it cannot do without one. */
const NEED_EVERY_SKILL = ["forget"];

/**
 * Every known skill, with the likely owner of `command` first so that no other need be loaded. A skill that cannot
 * be used fails its own commands. The others go on without it, and `warn` says so.
 */
export async function skillSources(command: string | undefined, warn: Warn): Promise<SkillSource[]> {
  const owner = ownerOf(command);
  const others = (await knownSkills())
    .filter((known) => known !== owner)
    .map((known) => sourceOf(known, NEED_EVERY_SKILL.includes(command ?? "") ? undefined : warn));
  return owner ? [sourceOf(owner), ...others, BRIEF] : [BRIEF, ...others];
}

/** The skills that `amk init --skills` picked, or all. With `warn`, one that cannot be used is left out. */
export async function pickedSources(
  picked: readonly string[] | undefined,
  warn?: Warn,
  inForm = (known: KnownSkill) => known,
): Promise<SkillSource[]> {
  const skills = (await knownSkills()).filter(isAmong(picked));
  return [BRIEF, ...skills.map((known) => sourceOf(inForm(known), warn))];
}

/** The picked skills, each in its lightest form that can answer a hook. */
export function hookSources(picked: readonly string[] | undefined, warn?: Warn): Promise<SkillSource[]> {
  const lighter = (known: KnownSkill) => ({ ...known, load: known.loadForHooks ?? known.load });
  return pickedSources(picked, warn, lighter);
}

/** One skill by its short name, if it is installed and can be used. */
export async function loadSkill(name: string, form: "load" | "loadForHooks"): Promise<Skill | undefined> {
  const known = CATALOG.find((each) => shortName(each) === name);
  return known && (await inspect({ ...known, load: known[form] ?? known.load })).skill;
}

const isAmong = (picked: readonly string[] | undefined) => (known: KnownSkill) =>
  known.isNamed || known.embedderSwitch !== undefined || (picked?.includes(shortName(known)) ?? true);

function sourceOf(known: KnownSkill, warn?: Warn): SkillSource {
  const { events, embedderSwitch, hasPointers = known.isNamed ?? false } = known;
  async function load() {
    const { skill, fault } = await inspect(known);
    if (fault && !warn) throw fault;
    if (fault) warn?.(`${known.packageName} is left out. ${fault.message} ${fault.hint}`);
    return skill;
  }
  // A getter, so that a running server follows the switch.
  return Object.defineProperty(Object.assign(load, { events, hasPointers }), "hasEmbedder", {
    get: () => embedderSwitch !== undefined && existsSync(join(amkHome(), embedderSwitch)),
  });
}

/** A package that is installed has either its skill or a fault. */
export interface SkillPackage {
  packageName: string;
  /** The package's name without the scope. */
  id: string;
  commands: readonly string[];
  skill?: Skill;
  fault?: AmkError;
}

/** The installed packages among those that were picked, or all of them, whether or not they can be used. */
export async function installedPackages(picked?: readonly string[]): Promise<SkillPackage[]> {
  const found: SkillPackage[] = [];
  for (const known of (await knownSkills()).filter(isAmong(picked))) found.push(await inspect(known));
  return found.filter(({ skill, fault }) => skill ?? fault);
}

/** The installed skills by id, for work that would be incomplete without one. It throws if one cannot be used. */
export async function installedSkills(picked?: readonly string[]): Promise<Map<string, Skill>> {
  const installed = new Map<string, Skill>();
  for (const { id, skill, fault } of await installedPackages(picked)) {
    if (!skill) throw fault;
    installed.set(id, skill);
  }
  return installed;
}

/** The packages that are not installed; given a command, only the one that would provide it. */
export async function missingPackages(command?: string): Promise<string[]> {
  const missing: string[] = [];
  for (const known of await knownSkills()) {
    if (command !== undefined && known !== ownerOf(command)) continue;
    const { skill, fault } = await inspect(known);
    if (!skill && !fault) missing.push(known.packageName);
  }
  return missing;
}

/** The skills that the user has named, and that this copy of amk cannot find. */
export async function absentNamedPackages(): Promise<string[]> {
  const found = await Promise.all((await knownSkills()).filter(({ isNamed }) => isNamed).map(inspect));
  return found.filter(({ skill, fault }) => !skill && !fault).map(({ packageName }) => packageName);
}

const shortName = ({ packageName }: KnownSkill) => packageName.replace(/^@amk\//, "");

function ownerOf(command: string | undefined): KnownSkill | undefined {
  return CATALOG.find((known) => command !== undefined && known.commands.includes(command));
}

async function inspect(known: KnownSkill): Promise<SkillPackage> {
  const { packageName, commands } = known;
  const found = { packageName, commands, id: shortName(known) };
  try {
    const module = await importIfInstalled(packageName, () => known.load());
    if (!module) return found;
    if (!module.skill) throw new Error("It exports no skill");
    assertCompatible(module.skill);
    if (!Array.isArray(module.skill.operations)) throw new Error("Its skill has no operations");
    if (known.isNamed) assertNoClash(packageName, module.skill);
    return { ...found, skill: module.skill };
  } catch (cause) {
    if (isAmkError(cause)) return { ...found, fault: cause };
    const message = `${packageName} cannot be loaded: ${messageOf(cause).replace(/\.?$/, ".")}`;
    const hint = known.isNamed
      ? "Update that package, or uninstall it."
      : "Update the @amk packages together, or uninstall that one.";
    return { ...found, fault: new AmkError("invalid_skill", message, { hint, cause }) };
  }
}

function assertNoClash(packageName: string, { operations }: Skill): void {
  const taken = operations
    .map(({ name }) => name.replace(/ .*/, ""))
    .find((word) => word === "brief" || ownerOf(word));
  if (taken === undefined) return;
  throw new AmkError("duplicate_operation", `${packageName} has a command "${taken}", and so has amk.`, {
    hint: `Ask its author to rename the command, or take the package out of ${namesFile()} and AMK_SKILLS.`,
  });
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
