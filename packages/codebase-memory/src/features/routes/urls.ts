import { UNKNOWN_PART, leadingSetting, withDefaults } from "../../tracer/texts.js";

/** The part of a request's URL that chooses a route. */
export interface Target {
  segments: string[];
  /** Something unknown comes first, which may be another host, or hold a prefix. */
  isOpen: boolean;
}

const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|[\w-]+\.localhost)$/;
/** Tests give the application these hosts, where they need one. */
const MADE_UP_HOST = /^(test|(www\.)?example\.(com|org)|[\w.-]+\.test)$/;

/** Any other word in the name of a setting, as in `STRIPE_URL`, says whose server it is. */
const PLAIN_WORDS =
  /^(next|nuxt|vite|react|vue|expo|gatsby|ng|public|app|application|api|rest|base|root|backend|back|end|server|service|site|web|host|hostname|origin|domain|url|uri|endpoint|address|addr|path|prefix|port|internal|local|dev|prod|test|e2e|v\d+|)$/i;

/** `undefined` for a URL of another host, and for one of which too little is known. */
export function targetOf(url: string, isInTest: boolean): Target | undefined {
  const text = withDefaults(url)
    .replaceAll(UNKNOWN_PART, "\0")
    .replace(/[?#].*/s, "");
  const [, host, path = ""] = /^(?:(?:[a-z]+:|\0:?)?\/\/([^/]*))?(.*)$/s.exec(text) ?? [];
  const name = host?.replace(/:[\d\0]*$/, "");
  const isOpen = name === undefined ? path.startsWith("\0") : /^[\0:]+$/.test(name);
  if (name !== undefined && !isOpen && !OWN_HOST.test(name) && !(isInTest && MADE_UP_HOST.test(name)))
    return undefined;
  if (namesAnotherServer(url)) return undefined;
  if (name === undefined && /^[a-z]+:/i.test(path)) return undefined;

  const segments = (name === undefined ? path.replace(/^\0+/, "") : path)
    // Generated clients fill in `{id}` and `:id` later.
    .replace(/\{\w+\}|(?<=\/):\w+/g, "\0")
    .replace(/\0+/g, UNKNOWN_PART)
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  return segments.length > 0 || (!isOpen && text !== "") ? { segments, isOpen } : undefined;
}

/** A setting whose default is a path is the application's own prefix, whatever its name. */
function namesAnotherServer(url: string): boolean {
  const first = leadingSetting(url.replace(/^\w+:\/\//, ""));
  if (!first || first.default?.startsWith("/")) return false;
  return !first.name.split(/[_.]|(?<=[a-z])(?=[A-Z])/).every((word) => PLAIN_WORDS.test(word));
}

/** Whether the words of a URL's path are missing, as in a wrapper to which its callers give them. */
export function lacksPath(url: string): boolean {
  const path = withDefaults(url)
    .replaceAll(UNKNOWN_PART, "\0")
    .replace(/[?#].*/s, "")
    .replace(/^\w+:\/\/[^/\0]*/, "");
  return path.includes("\0") && path.split(/[/\0]/).every((word) => word === "" || API_PREFIX.test(word));
}

export const API_PREFIX = /^(api|rest|backend|v\d+(\.\d+)?)$/;
