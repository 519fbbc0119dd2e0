import * as v from "valibot";
import { ABILITIES, type Ability, type Allowance, type Subagent } from "../hosts/subagent.js";
import { invalid, readDefinitions } from "./team-definitions.js";

const ALL: readonly Ability[] = ["read", "search", "edit", "shell", "web"];

export function readTeamSubagents(root: string) {
  return readDefinitions(root, ".agent/agents", ({ name, description, body, fields, settings }): Subagent => {
    if (description === undefined)
      throw invalid(
        "It has no description.",
        'Say when to use it, after "description:" in its front matter.',
      );
    const allowed = allowanceOf(toolsIn(fields, "tools"), toolsIn(fields, "disallowedTools"));
    return { name, description, body, allowed, settings };
  });
}

function toolsIn(fields: Record<string, unknown>, key: string): string[] | undefined {
  const value = fields[key];
  if (value === undefined) return undefined;
  if (!v.is(v.union([v.string(), v.array(v.string())]), value))
    throw invalid(`"${key}" must be a list of tools.`, `Write it as "${key}: Read, Grep, Glob".`);
  const tools = [value].flat().flatMap((text) => text.match(/[^\s,()]+(\([^)]*\))?/g) ?? []);
  // Claude Code would not know such a name, and the other hosts would then differ from it.
  for (const tool of tools) {
    const known = Object.values(ABILITIES)
      .flat()
      .find((each) => each.toLowerCase() === tool.toLowerCase());
    if (known && known !== tool) throw invalid(`No tool is called "${tool}".`, `Write "${known}".`);
  }
  return tools;
}

/** A tool that is only partly allowed, as in `Bash(git diff:*)`, is left out, since no other host could keep that limit. */
function allowanceOf(listed: string[] | undefined, denied: string[] = []): Allowance | undefined {
  const tools = listed?.includes("*") ? undefined : listed;
  if (!tools && denied.length === 0) return undefined;
  const isDenied = (name: string) => denied.some((tool) => tool.replace(/\(.*/, "") === name);
  const abilities = ALL.filter((ability) => {
    const names: readonly string[] = ABILITIES[ability];
    return !names.some(isDenied) && (!tools || names.some((name) => tools.includes(name)));
  });
  const mcp = (tools ?? []).flatMap((name) => {
    const [, server, tool = "*"] = /^mcp__(.+?)(?:__(.+))?$/.exec(name) ?? [];
    const isLimited = denied.some((each) => each === `mcp__${server}` || each.startsWith(`mcp__${server}__`));
    return server === undefined || isLimited ? [] : { server, tool };
  });
  return { abilities, mcp };
}
