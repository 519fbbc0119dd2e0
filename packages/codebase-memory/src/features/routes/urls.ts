import { UNKNOWN_PART, leadingSetting, withDefaults } from "../../tracer/texts.js";

/** The part of a request's URL that chooses a route. */
export interface Target {
  segments: string[];
  /** Something unknown comes first, which may be another host, or hold a prefix. */
  isOpen: boolean;
  /** Its host may as well be another service of the same machine or network. */
  mayBeForeign: boolean;
  /** Its last word is followed by something unknown that is no query, and so may be more segments. */
  mayGoOn: boolean;
}

const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|[\w-]+\.localhost)$/;
/** Tests give the application these hosts, where they need one. */
const MADE_UP_HOST = /^(test|(www\.)?example\.(com|org)|[\w.-]+\.test)$/;

/** The usual names of an application's own container. */
const SERVICE_HOST = /^(api|app|backend|server|web)$/;
/** Where web frameworks listen unless told otherwise. A database or a model's server has a port of its own. */
const USUAL_PORT = /^(80|443|[3-5]00\d|3333|417\d|4200|4321|517\d|80[08]\d|8787)$/;

/** Any other word in the name of a setting, as in `STRIPE_URL`, says whose server it is. */
const PLAIN_WORDS =
  /^(next|nuxt|vite|react|vue|expo|gatsby|ng|public|app|application|api|rest|base|root|backend|back|end|server|service|site|web|host|hostname|origin|domain|url|uri|endpoint|address|addr|path|prefix|port|internal|local|dev|prod|test|e2e|v\d+|)$/i;

/** `undefined` for a URL of another host, and for one of which too little is known. */
export function targetOf(url: string, isInTest: boolean, { anyHost = false } = {}): Target | undefined {
  const text = withDefaults(url)
    .replaceAll(UNKNOWN_PART, "\0")
    .replace(/[?#].*/s, "");
  const [, host, path = ""] = /^(?:(?:[a-z]+:|\0:?)?\/\/([^/]*))?(.*)$/s.exec(text) ?? [];
  const name = host?.replace(/:[\d\0]*$/, "");
  const isOpen = name === undefined ? path.startsWith("\0") : /^[\0:]+$/.test(name);
  const isOwn = name === undefined || isOpen || OWN_HOST.test(name) || (isInTest && MADE_UP_HOST.test(name));
  if (!anyHost && (!(isOwn || SERVICE_HOST.test(name)) || namesAnotherServer(url))) return undefined;
  const port = /:(\d+)$/.exec(host ?? "")?.[1];
  const mayBeForeign = !isOwn || (port !== undefined && !USUAL_PORT.test(port));
  if (name === undefined && /^[a-z]+:/i.test(path)) return undefined;

  const segments = (name === undefined ? path.replace(/^\0+/, "") : path)
    // Generated clients fill in `{id}` and `:id` later.
    .replace(/\{\w+\}|(?<=\/):\w+/g, "\0")
    .replace(/\0+/g, UNKNOWN_PART)
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const mayGoOn = /[^/\0]\0+\/$/.test(path);
  return segments.length > 0 || (!isOpen && text !== "")
    ? { segments, isOpen, mayBeForeign, mayGoOn }
    : undefined;
}

/** The words and unknown parts of a URL's path, each after a slash. */
export function pathOf(url: string): string {
  return (targetOf(url, true, { anyHost: true })?.segments ?? []).map((each) => `/${each}`).join("");
}

/**
 * Whether a URL that looks whole may be given a prefix when it is sent. It is one of the forms of `(base || "") + path`,
 * or starts with a setting that is empty by default, or is relative to a page's own address.
 */
export function mayGetPrefix(url: string, forms: readonly string[], isInTest: boolean): boolean {
  if (targetOf(url, isInTest)?.isOpen !== false) return false;
  if (forms.some((form) => targetOf(form, isInTest)?.isOpen && pathOf(form) === pathOf(url))) return true;
  return (
    !isInTest &&
    (/^\/?$/.test(leadingSetting(url)?.default ?? "none") || /^(\.+\/|[\w-]+(\/|\?|$))/.test(url))
  );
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
