import { posix } from "node:path";
import { redact } from "@amk/core/redact";
import { GUARDED } from "../hosts/guarded.js";
import type { FileEdit } from "../hosts/tool-call.js";
import type { Call } from "./script.js";

const HOST_FILES = new Set(GUARDED.flatMap(({ files }) => files.map((name) => name.toLowerCase())));
const HOST_FOLDERS = new Set(GUARDED.map(({ folder }) => folder));

const SHARED_FILE = /(^|\/)(\.mcp\.json|mcp(-config|_config)?\.json|agents\.md|\.agent\/amk\.json)$/;
const SHARED_FOLDER = /^\.(agents?|github)$/;
const SETTINGS = /^(settings(\.local)?\.json|hooks\.json|config\.(toml|json))$/;
const INSTRUCTIONS = /^(agents|commands|hooks|instructions|prompts|rules|skills)\//;

/** Whether a host reads the file as settings or instructions. Most such files are committed, and some are sent to a model. */
function isAgentConfiguration(file: string): boolean {
  const path = file.replaceAll("\\", "/").toLowerCase();
  if (SHARED_FILE.test(path) || HOST_FILES.has(posix.basename(path))) return true;
  return [...path.matchAll(/([^/]+)\/?/g)].some(({ 0: segment, 1: folder = "", index }) => {
    const inside = path.slice(index + segment.length);
    if (HOST_FOLDERS.has(folder)) return SETTINGS.test(inside) || INSTRUCTIONS.test(inside);
    return SHARED_FOLDER.test(folder) && INSTRUCTIONS.test(inside);
  });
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
  const addsServer =
    GUARDED.some((host) => host.program === program) && args[0] === "mcp" && args[1]?.startsWith("add");
  if (!addsServer && !written.some(isAgentConfiguration)) return false;
  return [...upstream, call].flatMap((each) => [...each.args, each.input]).some(holdsSecret);
}
