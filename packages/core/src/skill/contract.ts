import type { CodeGraph } from "../services/code-graph.js";
import type { Conversations } from "../services/conversations.js";
import type { Embedder, Vectors } from "../services/embedder.js";
import type { Briefing, BriefSource, CodeName, TiedMemory } from "./briefing.js";
import type { KitImport, KitImportRequest, StaleClaim, StaleClaimsRequest } from "./arrival.js";
import type { Findings, FindingsSource } from "./findings.js";
import type { ForgetRequest, PrivateCopy } from "./forgetting.js";
import type { Check, Guidance } from "./guidance.js";
import type { Pointer } from "./pointers.js";
import type { PrivateData } from "./private-data.js";
import type { Prompt } from "./prompts.js";
import type { Serving } from "./serving.js";
import type { Hooks } from "./hooks.js";

/** Rises only when a skill written for the old contract could no longer be run. */
export const SKILL_API_VERSION = 1;

/** A package's face towards the CLI, the MCP server and agent frameworks. */
export interface Skill<E extends Engine = Engine> {
  readonly apiVersion: number;
  readonly name: string;
  readonly description: string;
  readonly operations: readonly Operation<E>[];
  readonly hooks?: Hooks<E>;
  open(context: SkillContext): Promise<E>;
  /** Present on the skill that provides the code graph to the others. */
  codeGraph?(engine: E): CodeGraph;
  /** Present on the skill that remembers conversations. */
  conversations?(engine: E): Conversations;
  /** Present on the skill that provides a model. It has none while the user leaves that off. */
  embedder?(engine: E): Promise<Embedder | undefined>;
  /** Present on each skill that searches by meaning. */
  vectors?(engine: E): Promise<Vectors | undefined>;
  readonly briefing?: Briefing<E>;
  readonly findings?: Findings<E>;
  /** The few things in its store that match a search of another store, best first. Usually there are none. */
  pointers?(engine: E, words: string): Promise<Pointer[]>;
  readonly serving?: Serving;
  /** A function, so that only the commands that need the texts load them. */
  guidance?(): Promise<Guidance>;
  /** The commands that it gives the user, in hosts and over MCP. */
  prompts?(): Promise<readonly Prompt[]>;
  /** Its checks for `amk doctor`. They only look: nothing is built, mended or stored. */
  diagnose?(project: { root: string }): Promise<Check[]>;
  /** What is no longer true in the hosts' instruction and memory files, for `init` and `doctor`. It only looks. */
  staleClaims?(request: StaleClaimsRequest): Promise<StaleClaim[]>;
  /** Copies its part of what the Python agent-memory-kit stored, for `amk init`. It must be safe to repeat. */
  importPythonKit?(request: KitImportRequest): Promise<KitImport[]>;
  /** What a backup should hold, and where a restore puts it. It only says where: nothing is made or opened. */
  privateData?(project: { root: string }): Promise<readonly PrivateData[]>;
  /** Erases a phrase from its private files, for `amk forget --text`, and lists those that held it. */
  forget?(request: ForgetRequest): Promise<readonly PrivateCopy[]>;
}

export interface Engine {
  close(): void | Promise<void>;
}

export interface SkillContext extends Reporter {
  root: string;
  services: Services;
  /** Others will read the answers, so a skill must leave out whatever is one user's own. */
  shared?: boolean;
  /** Whose memory a call uses unless it names another. Only for a skill whose `serving` has `hasNamespaces`. */
  namespace?: string;
  /** When this is false, no answer may name or count another namespace. */
  anyNamespace?: boolean;
  /** Present only while a person is at a terminal. */
  confirm?: Confirm;
}

/** Shows `preview` to a person, and resolves to whether they said yes. An abort is a no. */
export type Confirm = (preview: string, signal?: AbortSignal) => Promise<boolean>;

/** What other skills provide. Each is loaded on first use, and is `undefined` when none is installed. */
export interface Services {
  codeGraph(): Promise<CodeGraph | undefined>;
  conversations(): Promise<Conversations | undefined>;
  embedder(): Promise<Embedder | undefined>;
  vectors(): Promise<Vectors[]>;
  briefSources(): Promise<BriefSource[]>;
  /** What the skills remember about these files or symbols. One that fails becomes a warning. */
  memoriesOn(places: readonly CodeName[]): Promise<TiedMemory[]>;
  findingsSources(): Promise<FindingsSource[]>;
  /** What every skill holds on these words. One that fails becomes a warning. */
  pointers(words: string): Promise<Pointer[]>;
  /** Has every skill erase a phrase from its private files. */
  forget(request: Omit<ForgetRequest, "root">): Promise<PrivateCopy[]>;
  /** The data of another skill's `read` operation. With `shared`, it is what that skill would tell others. */
  read(name: string, input?: object, options?: { shared?: boolean }): Promise<unknown>;
}

/** Engines never print; they tell whoever opened them. */
export interface Reporter {
  onProgress?: (progress: Progress) => void;
  onWarning?: (message: string) => void;
}

export interface Progress {
  step: string;
  done: number;
  total: number;
}

/** What running an operation does to the user's data. Refreshing a cache is still a `read`. */
export type Effect = "read" | "write" | "needs-approval";

/** One command, declared once. Flags, help, MCP tools and reference docs all derive from it. */
export interface Operation<E extends Engine = Engine> {
  /** The command's words, such as `callers` or `session recent`. */
  readonly name: string;
  readonly description: string;
  readonly effect: Effect;
  readonly inputSchema: InputSchema;
  /** The fields that a command line takes without a flag, in order. The last takes all remaining words. */
  readonly positionals: readonly string[];
  /** For an operation that takes a document: the command line reads it from any file, or from standard input. */
  readonly document?: DocumentFields;
  /** Validates `input`, and only then opens the engine and runs. */
  execute(input: unknown, context: OperationContext<E>): Promise<Outcome>;
}

/** The names of the field that holds a document's path, and of the one that holds its text. */
export interface DocumentFields {
  path: string;
  text: string;
}

export interface OperationContext<E extends Engine = Engine> {
  root: string;
  /** Where relative paths in the input start. */
  cwd: string;
  engine(): Promise<E>;
}

export interface Outcome {
  data: unknown;
  /** `data` as compact text. */
  text: string;
  /** False when a check found problems. */
  ok: boolean;
  /** True when this is only a preview. Running again with `yes: true` carries it out. */
  awaitsApproval?: boolean;
  /** For an operation that stands in for another program: the status that it ended with. */
  exitStatus?: number;
}

/** JSON Schema, kept flat because that is what both command lines and model providers accept. */
export interface InputSchema {
  type: "object";
  properties: Record<string, FieldSchema>;
  required: string[];
  additionalProperties: false;
}

export interface FieldSchema {
  type: "string" | "number" | "integer" | "boolean" | "array";
  description: string;
  enum?: string[];
  items?: { type: "string"; enum?: string[] };
  default?: string | number | boolean | string[];
}
