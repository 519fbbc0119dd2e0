import type { HostId } from "./ids.js";

/** What Claude Code's tools do, since a definition names tools as Claude Code does. */
export const ABILITIES = {
  read: ["Read"],
  search: ["Grep", "Glob", "LS"],
  edit: ["Edit", "MultiEdit", "NotebookEdit", "Write"],
  shell: ["Bash", "PowerShell"],
  web: ["WebFetch", "WebSearch"],
} as const;
export type Ability = keyof typeof ABILITIES;

/** What a subagent may use, where its definition sets a limit. */
export interface Allowance {
  abilities: Ability[];
  /** `tool` is `*` for all of a server's tools. */
  mcp: { server: string; tool: string }[];
}

/** One of the team's subagents, in a form that no host owns. */
export interface Subagent {
  name: string;
  description: string;
  body: string;
  allowed?: Allowance;
  /** Settings for one host, which are written as they are. */
  settings: Partial<Record<HostId, Record<string, unknown>>>;
}

/** A host's names for the tools that are allowed, or `undefined` if there is no limit. */
export function toolNames(
  { allowed }: Subagent,
  names: Record<Ability, string[]>,
  mcpName: (server: string, tool: string) => string,
): string[] | undefined {
  return (
    allowed && [
      ...allowed.abilities.flatMap((ability) => names[ability]),
      ...allowed.mcp.map(({ server, tool }) => mcpName(server, tool)),
    ]
  );
}

export const isReadOnly = ({ allowed }: Subagent): boolean =>
  allowed !== undefined && !allowed.abilities.includes("edit");
