// The few functions of the languages' own libraries with which programs put paths and lists of routes together.
import type { LibraryFunction } from "../languages/descriptor.js";
import type { Call } from "./call.js";
import { table } from "./route-rules.js";
import { settingText } from "./texts.js";
import { UNKNOWN_PART, derive, force, is, listOf, native, textOf } from "./values.js";
import type { Known, List, ObjectValue, Value } from "./values.js";

const MAX_LENGTH = 5_000;

export function joined(parts: readonly Known[]): Value {
  if (parts.some((part) => is(part, "list")))
    return listOf(parts.flatMap((part) => (is(part, "list") ? part.items : [part])).slice(0, MAX_LENGTH));
  const written = (part: Known) =>
    is(part, "outside") && part.name.startsWith("net/http.Method") ? httpMethodOf(part) : textOf(part);
  return parts.some((part) => typeof part === "string") ? bounded(parts.map(written).join("")) : undefined;
}

const bounded = (text: string) => (text.length > MAX_LENGTH ? UNKNOWN_PART : text);

function formatted(template: Value, holes: RegExp, { args, named }: Pick<Call, "args" | "named">): Value {
  return derive([template, ...args], ([text, ...values]) => {
    if (typeof text !== "string") return undefined;
    const filled = text.replace(holes, (hole, name: string) => {
      if (hole === "{{" || hole === "}}" || hole === "%%") return hole.slice(1);
      return textOf(name ? (values[Number(name)] ?? named.fields.get(name)) : values.shift());
    });
    return bounded(filled);
  });
}

const sprintf = ({ args: [template, ...args], named }: Call) =>
  formatted(template, /%%|%(?:\((\w+)\))?[a-z]/g, { args, named });

const joinedAsPath = ({ args }: Call) =>
  derive(args, (parts) => bounded(parts.map(textOf).join("/")).replace(/\/+/g, "/"));

function entries(owner: Known, pick: (name: string, value: Value) => Value): Value {
  return is(owner, "object")
    ? listOf([...owner.fields].map(([name, value]) => pick(name || UNKNOWN_PART, value)))
    : undefined;
}

function setting(call: Call, fallback: Known): Value {
  const name = call.arg(0);
  if (typeof name !== "string") return undefined;
  return settingText({ name, default: typeof fallback === "string" ? fallback : undefined });
}

const HTTP_METHODS = ["Get", "Head", "Post", "Put", "Patch", "Delete", "Connect", "Options", "Trace"];

/** An HTTP method given as text, or as a constant such as `http.MethodGet` or `RequestMethod.GET`. */
export function httpMethodOf(value: Known): string {
  if (!is(value, "outside")) return textOf(value).toUpperCase();
  const name = value.name.toUpperCase();
  return HTTP_METHODS.map((each) => each.toUpperCase()).find((each) => name.endsWith(each)) ?? UNKNOWN_PART;
}

export const LIBRARY: Record<LibraryFunction, (call: Call) => Value> = {
  sprintf,
  joinPath: joinedAsPath,
  append: ({ args: [list, ...more] }) => derive([list], ([known]) => joined([known, listOf(more)])),
  identity: ({ args }) => args[0],
  entries: (call) => entries(call.arg(0), (name, value) => listOf([name, value])),
  setting: (call) => setting(call, call.arg(1, "default")),
  settingOrEmpty: (call) => setting(call, ""),
  keys: (call) => entries(call.arg(0), (name) => name),
  values: (call) => entries(call.arg(0), (_, value) => value),
};

function push(list: List, items: readonly Value[]): undefined {
  if (list.items.length < MAX_LENGTH) list.items.push(...items);
}

const mapped = (list: List, call: Call) =>
  listOf(list.items.slice().map((item) => call.invoke(call.args.at(-1), item)));

const joinedWith = (list: Known, separator: string) =>
  is(list, "list") ? derive(list.items, (items) => bounded(items.map(textOf).join(separator))) : undefined;

const LIST_METHODS: Record<string, (list: List, call: Call) => Value> = {
  push: (list, { args }) => push(list, args),
  append: (list, { args }) => push(list, args),
  insert: (list, { args }) => push(list, args.slice(1)),
  extend: (list, { args }) =>
    push(
      list,
      args.map(force).flatMap((more) => (is(more, "list") ? more.items : [more])),
    ),
  concat: (list, { args }) => joined([list, ...args.map(force)]),
  join: (list, call) => joinedWith(list, call.arg(0) === false ? "," : call.text(0)),
  forEach: mapped,
  map: mapped,
  each: mapped,
};

/** Unknown unless the start of the text is plain. */
function startsWith(text: string, call: Call): Value {
  const start = call.arg(0);
  if (typeof start !== "string" || !/^[\w/.:-]/.test(text)) return undefined;
  return text.startsWith(start);
}

/** A regular expression is kept as its source. One that only trims slashes is safe to run. */
function replaced(text: string, call: Call): Value {
  const [pattern, replacement] = [call.arg(0), call.arg(1)];
  if (typeof pattern !== "string") return undefined;
  const [, source, flags] = /^\/(.*[\\^$[(].*|\{.*)\/([a-z]*)$/.exec(pattern) ?? [];
  if (source === undefined) return bounded(text.replace(pattern, () => textOf(replacement)));
  if (/^(\^?\\\/[+*]?\$?\|?){1,2}$/.test(source) && typeof replacement === "string")
    return text.replace(new RegExp(source, flags?.includes("g") ? "g" : ""), (found) => found && replacement);
  // A generated client fills in `{id}` or `:id`, which then stands for any value.
  return /^\\?[{:]/.test(source) && is(replacement, "function") ? text : undefined;
}

const TEXT_METHODS: Record<string, (text: string, call: Call) => Value> = {
  format: (text, call) => formatted(text, /\{\{|\}\}|\{(\w*)\}/g, call),
  concat: (text, { args }) => derive([text, ...args], joined),
  ...table(["replace", "replaceAll"], () => replaced),
  join: (separator, call) => joinedWith(call.arg(0), separator),
  toLowerCase: (text) => text.toLowerCase(),
  lower: (text) => text.toLowerCase(),
  toUpperCase: (text) => text.toUpperCase(),
  upper: (text) => text.toUpperCase(),
  ...table(["as_str", "String", "toString", "trim", "strip"], () => (text: string) => text),
  ...table(["startsWith", "startswith"], () => startsWith),
  removeprefix: (text, call) => (text.startsWith(call.text(0)) ? text.slice(call.text(0).length) : text),
  removesuffix: (text, call) =>
    text.endsWith(call.text(0)) ? text.slice(0, text.length - call.text(0).length) : text,
  rstrip: (text, call) => (call.arg(0) === "/" ? text.replace(/\/$/, "") : undefined),
  lstrip: (text, call) => (call.arg(0) === "/" ? text.replace(/^\//, "") : undefined),
};

const OBJECT_METHODS: Record<string, (object: ObjectValue) => Value> = {
  items: (object) => entries(object, (name, value) => listOf([name, value])),
  values: (object) => entries(object, (_, value) => value),
};

export function methodOf(owner: string | List | ObjectValue, name: string): Value {
  // A `URL` is kept as its text.
  if (typeof owner === "string") return name === "href" ? owner : among(TEXT_METHODS, name, owner);
  if (owner.kind === "list") return among(LIST_METHODS, name, owner);
  return owner.type ? undefined : among(OBJECT_METHODS, name, owner);
}

function among<Owner>(
  methods: Record<string, (owner: Owner, call: Call) => Value>,
  name: string,
  owner: Owner,
): Value {
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  return method && native((call) => method(owner, call));
}
