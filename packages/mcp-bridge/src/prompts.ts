import type { Prompt } from "@amk/core";
import { printable } from "@amk/core/output";
import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { GetPromptResult, ListPromptsResult } from "@modelcontextprotocol/server";
import type { Documents, ServedSkill } from "./documents.js";
import { skillFileUri } from "./resources.js";

/** Where hosts put what the user typed after a skill's or a command's name. */
const PLACEHOLDER = "$ARGUMENTS";

export function listPrompts(documents: Documents): ListPromptsResult["prompts"] {
  return everyPrompt(documents).map(({ name, description, argument }) => ({
    name,
    description: printable(description),
    arguments: argument ? [{ ...argument, required: false }] : [],
  }));
}

export function getPrompt(
  documents: Documents,
  name: string,
  given: Record<string, string> = {},
): GetPromptResult {
  const prompt = everyPrompt(documents).find((each) => each.name === name);
  if (!prompt) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no prompt "${name}".`);
  const { description, argument, body } = prompt;
  const text = printable(withRequest(body, (argument && given[argument.name]) ?? ""));
  return {
    description: printable(description),
    messages: [{ role: "user", content: { type: "text", text } }],
  };
}

function everyPrompt(documents: Documents): Prompt[] {
  return [...documents.prompts, ...documents.skills().map(skillPrompt)];
}

function skillPrompt({ name, description, body, files }: ServedSkill): Prompt {
  // A skill's text names the files beside it by relative paths, which mean nothing in a prompt.
  const pointer = `This skill's other files are MCP resources under ${skillFileUri(name, "")}.`;
  return {
    name,
    description,
    argument: { name: "request", description: "What to do with this skill" },
    body: files.length > 1 ? `${body}\n\n${pointer}` : body,
  };
}

function withRequest(body: string, request: string): string {
  // Not `replaceAll`, which would read a `$&` in the request as a pattern.
  if (body.includes(PLACEHOLDER)) return body.split(PLACEHOLDER).join(request).trim();
  return `${body.trim()}\n\n${request}`.trim();
}
