import { AmkError, messageOf } from "../errors.js";
import type { Embedder, Vectors } from "../services/embedder.js";
import { checkArguments, checkCalls, KEYS, type KeysOf, type Signatures } from "./arguments.js";
import { checkAudience, isBound, isSharedFor, refuseNamespace, type Audience } from "./audience.js";
import type { BriefSource, TiedMemory } from "./briefing.js";
import { SKILL_API_VERSION } from "./contract.js";
import type { Confirm, Engine, Operation, Outcome, Reporter, Services, Skill } from "./contract.js";
import type { FindingsSource } from "./findings.js";
import type { PrivateCopy } from "./forgetting.js";
import type { HookEvent, Offer } from "./hooks.js";
import type { Pointer } from "./pointers.js";

/** A skill, or a function that loads it on first need and resolves to `undefined` if it is not installed. */
export type SkillSource = Skill | SkillLoader;

interface SkillLoader {
  (): Promise<Skill | undefined>;
  /** The hook events that the skill listens for, if they are known. No other event then loads it. */
  readonly events?: readonly HookEvent["type"][];
  /** False while the skill is known to provide no embedder. Each search reads this, and then does not load it. */
  readonly hasEmbedder?: boolean;
  /** False if the skill is known to hold nothing that another's search could point to. */
  readonly hasPointers?: boolean;
}

export interface ComposeOptions extends Reporter, Audience {
  /** The project's folder, or a function that finds it once an operation needs it. */
  root: string | (() => string);
  /** Searched in this order, and loaded only as far as the search goes. */
  skills: readonly SkillSource[];
  /** How a skill asks a person. Give it only if a person, and no model, will answer. */
  confirm?: Confirm;
  /** A model of your own, for the skills to search by meaning with, in place of any that a skill provides. */
  embedder?: Embedder;
}

/** Skills wired to one another. Each engine opens on first use and stays open until `close`. */
export interface Kit {
  /** Loads every skill. */
  skills(): Promise<Skill[]>;
  /** The first operation that `matches`. */
  find(matches: (operation: Operation) => boolean): Promise<Operation | undefined>;
  /** The operation whose name starts `words`: `recap quiz` rather than `recap`, where a skill has both. */
  findCommand(words: readonly string[]): Promise<Operation | undefined>;
  run(name: string, input: unknown, options?: { cwd?: string }): Promise<Outcome>;
  /** Tells every skill of `event`, and gathers their offers, best first. One that fails becomes a warning. */
  hook(event: HookEvent): Promise<Offer[]>;
  close(): Promise<void>;
}

export const COMPOSE_OPTIONS: KeysOf<ComposeOptions> = {
  ...KEYS.reporter,
  root: true,
  skills: true,
  shared: true,
  namespace: true,
  anyNamespace: true,
  confirm: true,
  embedder: true,
};

const KIT_METHODS: Signatures<Kit> = {
  skills: [],
  find: ["value"],
  findCommand: ["value"],
  run: ["value", "value", { cwd: true }],
  hook: [KEYS.hookEvent],
};

export function composeSkills({
  root,
  skills: sources,
  shared,
  namespace,
  anyNamespace = namespace === undefined,
  confirm,
  embedder,
  ...reporter
}: ComposeOptions): Kit {
  checkArguments("composeSkills", arguments, [COMPOSE_OPTIONS]);
  const audience = { shared, namespace, anyNamespace };
  checkAudience(audience);
  const loaded = new Map<SkillSource, Promise<Skill | undefined>>();
  const engines = new Map<Skill, Promise<Engine>>();
  const projectRoot = typeof root === "string" ? () => root : root;
  /** The same skills, opened a second time to answer as they would to others. */
  let sharedKit: Kit | undefined;

  async function* installed(among = sources): AsyncGenerator<Skill> {
    for (const source of among) {
      if (!loaded.has(source)) loaded.set(source, load(source));
      const skill = await loaded.get(source);
      if (skill && !(skill.serving?.isPrivate && isSharedFor(skill, audience))) yield skill;
    }
  }

  function engineOf(skill: Skill): Promise<Engine> {
    let engine = engines.get(skill);
    if (!engine) {
      engine = skill.open({
        root: projectRoot(),
        services,
        shared: isSharedFor(skill, audience),
        ...(skill.serving?.hasNamespaces && { namespace, anyNamespace }),
        confirm,
        ...reporter,
      });
      engines.set(skill, engine);
      // A long-lived kit tries again once the user has mended the cause.
      engine.catch(() => engines.delete(skill));
    }
    return engine;
  }

  async function locate(matches: (operation: Operation) => boolean) {
    for await (const skill of installed()) {
      const operation = skill.operations.find(matches);
      if (operation) return { skill, operation };
    }
    return undefined;
  }

  const services: Services = {
    async codeGraph() {
      for await (const skill of installed()) {
        if (skill.codeGraph) return skill.codeGraph(await engineOf(skill));
      }
      return undefined;
    },

    async conversations() {
      for await (const skill of installed()) {
        if (skill.conversations) return skill.conversations(await engineOf(skill));
      }
      return undefined;
    },

    async embedder() {
      if (embedder) return embedder;
      const mayProvide = (source: SkillSource) =>
        typeof source !== "function" || source.hasEmbedder !== false;
      for await (const skill of installed(sources.filter(mayProvide))) {
        if (skill.embedder) return skill.embedder(await engineOf(skill));
      }
      return undefined;
    },

    async vectors() {
      const found: Vectors[] = [];
      for await (const skill of installed()) {
        const vectors = skill.vectors && (await skill.vectors(await engineOf(skill)));
        if (vectors) found.push(vectors);
      }
      return found;
    },

    async briefSources() {
      const found: BriefSource[] = [];
      for await (const skill of installed()) {
        const { briefing, name } = skill;
        if (!briefing) continue;
        found.push({
          ...briefing,
          skill: name,
          gather: async (request) => briefing.gather(await engineOf(skill), request),
        });
      }
      return found;
    },

    async memoriesOn(places) {
      const found: TiedMemory[] = [];
      for await (const skill of installed()) {
        if (!skill.briefing?.restingOn) continue;
        try {
          const items = await skill.briefing.restingOn(await engineOf(skill), places);
          found.push(...items.map((item) => ({ ...item, skill: skill.name })));
        } catch (error) {
          reporter.onWarning?.(`${skill.name} could not be read: ${messageOf(error)}`);
        }
      }
      return found;
    },

    async findingsSources() {
      const found: FindingsSource[] = [];
      for await (const skill of installed()) {
        const { findings, name } = skill;
        if (!findings) continue;
        found.push({
          ...findings,
          skill: name,
          gather: async (request) => findings.gather(await engineOf(skill), request),
        });
      }
      return found;
    },

    async pointers(words) {
      const found: Pointer[] = [];
      const mayPoint = (source: SkillSource) => typeof source !== "function" || source.hasPointers !== false;
      for await (const skill of installed(sources.filter(mayPoint))) {
        try {
          if (skill.pointers) found.push(...(await skill.pointers(await engineOf(skill), words)));
        } catch (error) {
          reporter.onWarning?.(`${skill.name} was not searched: ${messageOf(error)}`);
        }
      }
      return found;
    },

    async forget(request) {
      const copies: PrivateCopy[] = [];
      for await (const skill of installed())
        copies.push(...((await skill.forget?.({ ...request, root: projectRoot() })) ?? []));
      return copies;
    },

    async read(name, input, options) {
      const asked =
        options?.shared && !shared
          ? (sharedKit ??= composeSkills({ root, skills: sources, ...audience, shared: true, ...reporter }))
          : kit;
      const operation = await asked.find((each) => each.name === name);
      if (operation && operation.effect !== "read") {
        throw new AmkError("not_a_read", `"${name}" changes something, so no skill may run it.`, {
          kind: "refusal",
          hint: "Let the user run it.",
        });
      }
      return operation && (await asked.run(name, input)).data;
    },
  };

  const kit: Kit = {
    async skills() {
      const all: Skill[] = [];
      for await (const skill of installed()) all.push(skill);
      return all;
    },

    find: async (matches) => (await locate(matches))?.operation,

    async findCommand(words) {
      const matches = ({ name }: Operation) => name.split(" ").every((word, index) => word === words[index]);
      const candidates = (await locate(matches))?.skill.operations.filter(matches);
      return candidates?.sort((a, b) => b.name.length - a.name.length)[0];
    },

    async run(name, input, { cwd } = {}) {
      const found = await locate((operation) => operation.name === name);
      if (!found) {
        throw new AmkError("unknown_operation", `No installed skill has an operation "${name}".`, {
          kind: "usage",
          hint: "Check its spelling, and that its skill is among those composed.",
        });
      }
      if (isBound(found.skill, audience)) refuseNamespace(found.operation, input);
      const folder = projectRoot();
      const context = { root: folder, cwd: cwd ?? folder, engine: () => engineOf(found.skill) };
      return found.operation.execute(input, context);
    },

    async hook(event) {
      const offers: Offer[] = [];
      const mayListen = (source: SkillSource) =>
        typeof source !== "function" || (source.events?.includes(event.type) ?? true);
      for await (const skill of installed(sources.filter(mayListen))) {
        if (!skill.hooks?.events.includes(event.type)) continue;
        try {
          offers.push(...(await skill.hooks.handle(await engineOf(skill), event)));
        } catch (error) {
          reporter.onWarning?.(`${skill.name} failed on "${event.type}": ${messageOf(error)}`);
        }
      }
      return offers.sort((a, b) => b.priority - a.priority);
    },

    async close() {
      const opened = await Promise.allSettled(engines.values());
      engines.clear();
      const failures: unknown[] = [];
      for (const engine of opened) {
        try {
          if (engine.status === "fulfilled") await engine.value.close();
        } catch (error) {
          failures.push(error);
        }
      }
      await sharedKit?.close();
      if (failures.length > 0) throw failures[0];
    },
  };
  return checkCalls(KIT_METHODS, kit);
}

async function load(source: SkillSource): Promise<Skill | undefined> {
  const skill = typeof source === "function" ? await source() : source;
  if (skill) assertCompatible(skill);
  return skill;
}

/** Refuses a skill that is written for another version of the Skill contract. */
export function assertCompatible(skill: Skill): void {
  if (skill.apiVersion !== SKILL_API_VERSION) {
    const versions = `version ${skill.apiVersion} of the Skill contract, and this amk runs version ${SKILL_API_VERSION}`;
    throw new AmkError("incompatible_skill", `The skill "${skill.name}" is written for ${versions}.`, {
      hint: "Update the @amk packages together.",
    });
  }
}
