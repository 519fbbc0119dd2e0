import { redact } from "@amk/core/redact";
import type { FileEdit } from "../hook/tool-call.js";
import type { Call } from "./script.js";

/** Files that hosts read as settings or instructions. Most are committed, and some are sent to a model. */
const AGENT_CONFIGURATION = [
  /(^|\/)(\.mcp\.json|mcp(-config|_config)?\.json|\.claude\.json|claude_desktop_config\.json|opencode\.jsonc?)$/i,
  /(^|\/)(AGENTS(\.override)?|CLAUDE(\.local)?|GEMINI|copilot-instructions)\.md$/i,
  /(^|\/)\.(claude|codex|copilot|cursor|gemini)\/(settings(\.local)?\.json|hooks\.json|config\.(toml|json))$/i,
  /(^|\/)\.(claude|cursor|gemini|agents?|opencode|github)\/(agents|commands|hooks|instructions|prompts|rules|skills)\//i,
  /(^|\/)(\.agent\/amk\.json|\.cursorrules)$/i,
];

const HOST_PROGRAMS = ["claude", "codex", "copilot", "gemini", "opencode"];

function isAgentConfiguration(path: string): boolean {
  return AGENT_CONFIGURATION.some((pattern) => pattern.test(path.replaceAll("\\", "/")));
}

/** The login of a database on the developer's own machine, which setup instructions often spell out. */
const LOCAL_LOGIN = /:\/\/[\w.-]*:[\w.-]{1,16}@(?=(localhost|127\.0\.0\.1)(?![\w.@-]))/g;

function holdsSecret(text: string): boolean {
  const rest = text.replace(LOCAL_LOGIN, "://");
  return redact(rest) !== rest;
}

export function editWritesCredential({ path, text }: FileEdit): boolean {
  return isAgentConfiguration(path) && holdsSecret(text);
}

export function callWritesCredential(call: Call): boolean {
  const { program, args, outputs, upstream } = call;
  const isInPlace =
    ["sed", "perl"].includes(program) && args.some((argument) => /^(-[a-z]*i|--in-place)/.test(argument));
  const written = isInPlace || ["tee", "sponge"].includes(program) ? [...outputs, ...args] : outputs;
  const addsServer = HOST_PROGRAMS.includes(program) && args[0] === "mcp" && args[1]?.startsWith("add");
  if (!addsServer && !written.some(isAgentConfiguration)) return false;
  return [...upstream, call].flatMap((each) => [...each.args, each.input]).some(holdsSecret);
}
