import { homedir } from "node:os";
import { join } from "node:path";
import type { HookEvent, Prompt } from "@amk/core";
import { readBlock, type EditPlan } from "@amk/core/edits";
import type { Part } from "../edits/part.js";
import type { HostId } from "./ids.js";
import type { Server } from "./launcher.js";
import type { Subagent } from "./subagent.js";

/** When a host may call amk: at one of the skills' events, or for the guard before a tool runs. */
export type Moment = HookEvent["type"] | "guard";

/** What `init` and `doctor` know about one host. Each host has this in its `setup.ts`, which a hook never loads. */
export interface Host {
  id: HostId;
  title: string;
  /** It has no settings in a project, so amk writes for it only when asked. */
  isUserLevel?: boolean;
  /** Other hosts read its files too, so amk writes them when no host is known. */
  isFallback?: boolean;
  /** Paths whose presence shows that it is in use. */
  signs: { project: readonly string[]; user(): string[] };
  /** The files that lead the host to the contract. This is absent if the host reads only AGENTS.md. */
  instructions?: (contract: ContractPlacing) => Part[];
  /** The file that holds the contract when `--private` keeps it out of AGENTS.md. */
  privateContractFile?: string;
  /** Says why the host will not load the contract that AGENTS.md holds. Without a `fix`, the fix is to run `init`. */
  contractProblem?(files: EditPlan): { problem: string; fix?: string } | undefined;
  /** Where an earlier amk wrote files for it, which a receipt may still name. */
  earlierFolders?: readonly string[];
  /** The folders from which it reads skills, if not the shared `.agents/skills` alone. */
  skillFolders?: readonly string[];
  /** The MEMORY.md that it writes for a project. With `hasTopics`, the files beside it are memories too. */
  memory?: (root: string) => { file: string; hasTopics?: boolean };
  /** Matches the settings files in which it accepts no comments or trailing commas. */
  plainJsonFiles?: RegExp;
  /** `settings` are those that one of the team's commands has for this host. */
  command?(prompt: Prompt, settings?: Record<string, unknown>): Part;
  subagent?(agent: Subagent): Part;
  hooks?: {
    parts(moments: ReadonlySet<Moment>, place: Place): Part[];
    /** The shell command that starts amk's hook. */
    command: string;
    /** Its name for the user's prompt, which `amk doctor` sends as a trial. */
    promptEvent: string;
    /** The private settings file, if it is the only one whose hooks the host loads from a subfolder. */
    localFile?: string;
    /** Says why the host will not run them on this machine. */
    obstacle?(root: string): Obstacle | undefined;
    /** What the user must do before they run. */
    afterwards?: string;
  };
  mcp: {
    parts(place: Place): Part[];
    server(place: Place): Server;
    afterwards?: string;
  };
  /** For a host that reads a project's files only at its root: user-level files that serve `inProject` below it. */
  forSubfolders?: (inProject: readonly Part[], root: string) => Part[];
  /** Whether the user has amk's plugin, which gives it the hooks and the server in any folder. */
  hasPlugin?(): boolean;
}

export interface Obstacle {
  problem: string;
  fix: string;
  isUncertain?: boolean;
}

export interface Place {
  root: string;
  isPrivate: boolean;
  /** The full path of amk's `amk.js`, which only user-level settings may hold. */
  entry: string;
}

export interface ContractPlacing {
  contract: string;
  /** False when `--private` keeps it out of a tracked AGENTS.md. */
  isInAgentsFile: boolean;
  isPrivate: boolean;
}

export const inHome = (...paths: string[]): string[] => paths.map((path) => join(homedir(), path));

export const configHome = (): string => process.env.XDG_CONFIG_HOME || join(homedir(), ".config");

export function contractBlock(path: string, body: string, unless?: RegExp): Part {
  return { path, kind: "block", name: "contract", comments: "html", body, unless };
}

export function contractIn(files: EditPlan, path: string): string | undefined {
  return readBlock(files.readText(path) ?? "", "contract");
}

export function leadsToContract(files: EditPlan, path: string): boolean {
  return contractIn(files, path) !== undefined || (files.readText(path) ?? "").includes(AGENTS_FILE);
}

export const IMPORTS_AGENTS_FILE = /(^|\s)@(\.\/)?AGENTS\.md\b/;

/** One of a host's events, the moments that it reports, and the tools for which it should fire. */
export type EventRow = [event: string, moments: Moment[], matcher?: string];

export function hookEntries(
  path: string,
  rows: readonly EventRow[],
  moments: ReadonlySet<Moment>,
  entry: (matcher: { matcher?: string }) => object,
): Part[] {
  const wanted = rows.filter(([, reported]) => reported.some((moment) => moments.has(moment)));
  // The rows of one event become one entry, so that no call starts amk twice.
  return [...new Set(wanted.map(([event]) => event))].map((event) => {
    const tools = wanted.flatMap(([other, , matcher]) => (other === event && matcher?.split("|")) || []);
    const matcher = [...new Set(tools)].join("|");
    return { path, kind: "hook", at: ["hooks", event], value: entry(matcher ? { matcher } : {}) };
  });
}

export function serverEntry(path: string, key: string, value: object): Part {
  return { path, kind: "member", at: [key, "amk"], value };
}

/** Markdown under front matter. A value in JSON is also one in YAML. */
export function markdownFile(path: string, fields: Record<string, unknown>, body: string): Part {
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${JSON.stringify(value)}\n`,
  );
  const frontMatter = lines.length > 0 ? `---\n${lines.join("")}---\n\n` : "";
  return { path, kind: "file", content: `${frontMatter}${body.trim()}\n` };
}

/** For a host that fills in no placeholder, and sends the user's words beside the command. */
export function withoutPlaceholder({ body }: Prompt): string {
  return body.replaceAll("$ARGUMENTS", "(what the user wrote with this command)");
}

export const AGENTS_FILE = "AGENTS.md";
