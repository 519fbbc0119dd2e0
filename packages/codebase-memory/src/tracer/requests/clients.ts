// The shapes that most HTTP clients share, for their rules to use.
import type { Call } from "../call.js";
import { UNKNOWN_PART, choicesIn, oneOf, routeNameIn, withDefaults } from "../texts.js";
import { force, is, itemsOf, optionOf, textOf, type Known, type Native, type Value } from "../values.js";
import type { Send, UntracedCall } from "./client-rules.js";

/** An object with these members, which may also be called. */
export function withMembers(members: Record<string, Value>, call?: Native["call"]): Native {
  return {
    kind: "native",
    call,
    member: (name) => (Object.hasOwn(members, name) ? members[name] : undefined),
  };
}

/** An option among several sets of options, from the first set that is known to have it. */
export function optionAmong(sets: readonly Value[], names: readonly string[]): Known {
  const values = sets.map(force).filter((set) => is(set, "object"));
  const holder = values.find(({ fields }) => names.some((name) => fields.has(name)));
  const name = names.find((each) => holder?.fields.has(each));
  return name === undefined ? false : optionOf(holder, name);
}

/** The method in a request's options. Options that cannot be read most often leave it at GET. */
export function methodIn(options: Value, name = "method"): Known {
  return optionOf(options, name) ?? oneOf(["GET", UNKNOWN_PART]);
}

/** Whether a value is plainly a URL's path, and not a key or a file's name. */
export function isUrl(value: Known): value is string {
  if (typeof value !== "string") return false;
  const isPath = (text: string) => /^(https?:\/\/[^/]*|\{\?\})?\/(?!\/)\S*$/.test(withDefaults(text));
  return routeNameIn(value) !== undefined || choicesIn(value).some(isPath);
}

const CLIENT_NAME = /(client|api|agent|requests?|http|axios|session|browser|server|app)\d*(\(\))?$/i;
const NO_CLIENT =
  /mock|stub|nock|msw|intercept|respx|responses|router|cache|redis|storage|cookies|headers|params/i;

/** Takes `client.get("/path")` for a request by its names, where the client is a fixture or is injected. */
export function sendByName({ call, name, receiver, traced, isInTest }: UntracedCall, send: Send): undefined {
  const verb = /^(get|post|put|patch|delete|head|options)(_?json)?$/i.exec(name)?.[1];
  if (!verb || !receiver || NO_CLIENT.test(`${receiver} ${traced}`)) return undefined;
  const isNamed = [receiver, traced.replace(/\.\w+$/, "")].some((each) => CLIENT_NAME.test(each));
  // Outside tests, an `app` or a `server` is given routes.
  if (isInTest ? !isNamed && traced : !isNamed || /(app|server)$/i.test(receiver)) return undefined;
  const url = call.arg(0, "url", "path");
  // A base class may leave the URL to its subclasses, and then the method's callers will show it.
  const mayBeGiven =
    /^(this|self)\./.test(receiver) && textOf(url).startsWith(UNKNOWN_PART) && !is(url, "class");
  if (!(isUrl(url) || mayBeGiven) || takesHandler(call)) return undefined;
  return send(call, () => ({ method: verb, url, isGuessed: !(isInTest && isNamed) }));
}

function takesHandler({ args }: Call): boolean {
  const last = args.length > 1 ? itemsOf(args.at(-1)).at(-1) : undefined;
  return (
    is(last, "function") ||
    (is(last, "outside") && last.origin?.args.some((arg) => is(arg, "function")) === true)
  );
}
