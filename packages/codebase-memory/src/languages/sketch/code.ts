// A sketch is one file's program, cut down to what can build a route table: text, names, calls and
// definitions. It is the same for every language, and depends on that file's text alone.

export type Code =
  | { op: "unknown" }
  | { op: "text"; text: string }
  /** A literal that is true, or one that counts as false, such as `false` or `null`. */
  | { op: "flag"; isSet: boolean }
  | { op: "name"; name: string }
  | { op: "member"; of: Code; key: Code }
  | { op: "import"; specifier: string }
  /** Brings all the names of a module into this one. */
  | { op: "wildcard"; of: Code }
  /** Strings or lists that are concatenated. */
  | { op: "join"; parts: Code[] }
  /** The first value, or the second if the first is absent. */
  | { op: "or"; first: Code; second: Code }
  | { op: "list"; items: Code[] }
  | { op: "spread"; of: Code }
  /** A field without a name spreads its value into the record. */
  | { op: "record"; fields: Field[]; type?: Code }
  /** A value of which only the type is known. */
  | { op: "instance"; type: Code }
  /** The target is a name, a member, or a list or record of targets. */
  | { op: "set"; target: Code; value: Code; declares?: VariableScope }
  /** Its value is that of its last step. */
  | { op: "steps"; steps: Code[]; isScope?: boolean }
  | BranchCode
  | { op: "each"; target: Code; of: Code; body: Code }
  | { op: "return"; value: Code }
  | CallCode
  | FunctionCode
  | ClassCode;

export type Field = [name: string, value: Code];

/** The scope of a new variable. */
export type VariableScope = "block" | "function";

/** One choice runs. */
export interface BranchCode {
  op: "branch";
  choices: Code[];
  /** The condition under which it is the first. */
  test?: Code;
  /** The test only asks whether a variable is given. It passes if that equals `isGiven`. */
  presence?: Presence;
  /** The test is whether the file is run as the program, which makes no route conditional. */
  isEntry?: true;
}

export interface Presence {
  name: string;
  isGiven: boolean;
  /** It compares with null, and so also passes for an empty value. */
  isNullTest: boolean;
}

export interface CallCode {
  op: "call";
  callee: Code;
  args: Code[];
  named: Field[];
  line: number;
  /** Where its arguments end, in a language whose routes take their schemas as arguments. */
  endLine?: number;
}

interface Definition {
  name: string;
  line: number;
  endLine: number;
  /** Annotations and attributes count as decorators. */
  decorators: Code[];
}

export interface FunctionCode extends Definition {
  op: "function";
  parameters: Parameter[];
  body: Code;
  /** For a method: its receiver's name, and the receiver's type if it is declared outside that type. */
  receiver?: { name: string; type?: Code };
  /** Reading it as a member calls it. */
  isGetter?: true;
  /** It is private or static, where that keeps a controller's method from being an action. */
  isHidden?: boolean;
}

export interface Parameter {
  target: Code;
  type?: Code;
  fallback?: Code;
  collects?: "positional" | "named";
}

export interface ClassCode extends Definition {
  op: "class";
  bases: Code[];
  /** The variables that this declares are the members. */
  body: Code;
  /** It is abstract, generic or not public, where that keeps a class from being a controller. */
  isHidden?: boolean;
  /** Other declarations of its name add to the same class. */
  isPartial?: boolean;
}

/** In a language whose route files are run by a framework, the name of a function made of the file's statements. */
export const FILE_BODY = "(file)";

export const UNKNOWN: Code = { op: "unknown" };
export const ABSENT: Code = { op: "flag", isSet: false };
export const TRUE: Code = { op: "flag", isSet: true };

export const text = (value: string): Code => ({ op: "text", text: value });
export const name = (value = ""): Code => ({ op: "name", name: value });
export const member = (of: Code, key = ""): Code => ({ op: "member", of, key: text(key) });
export const list = (items: Code[]): Code => ({ op: "list", items });
export const spread = (of: Code): Code => ({ op: "spread", of });
export const instance = (type: Code): Code => ({ op: "instance", type });
export const imported = (specifier: string): Code => ({ op: "import", specifier });
export const returns = (value: Code): Code => ({ op: "return", value });
export const branch = (...choices: Code[]): Code => ({ op: "branch", choices });
export const each = (target: Code, of: Code, body: Code): Code => ({ op: "each", target, of, body });

export function set(target: Code, value: Code, declares?: VariableScope): Code {
  return { op: "set", target, value: withDefaultName(value, spelling(target).split(".").at(-1)), declares };
}

/** An anonymous function takes the name of the variable or field that it is assigned to. */
export function withDefaultName(value: Code, as = ""): Code {
  return value.op === "function" && value.name === "" ? { ...value, name: as } : value;
}

export function define(definition: FunctionCode | ClassCode): Code {
  return set(name(definition.name), definition, "block");
}

export function call(callee: Code, args: Code[], line: number, named: Field[] = []): CallCode {
  return { op: "call", callee, args, named, line };
}

export function join(parts: Code[]): Code {
  return parts.length > 1 ? { op: "join", parts } : (parts[0] ?? text(""));
}

const INERT = new Set<Code["op"]>(["unknown", "text", "flag", "name", "import"]);

export function steps(all: Code[], { isScope = false } = {}): Code {
  const kept = all.filter((step, position) => position === all.length - 1 || !INERT.has(step.op));
  if (kept.length > 1 || isScope) return { op: "steps", steps: kept, isScope: isScope || undefined };
  return kept[0] ?? UNKNOWN;
}

/** A name with its qualifiers, such as `["a", "b"]` for `a.b`. */
export function qualified([first, ...rest]: readonly string[]): Code {
  return rest.reduce((of, key) => member(of, key), name(first));
}

/** The source text of some code without its arguments. It is empty unless the code is only names and calls. */
export function spelling(code: Code | undefined): string {
  if (code?.op === "name") return code.name;
  if (code?.op === "call") return spelling(code.callee);
  if (code?.op !== "member" || code.key.op !== "text") return "";
  return [spelling(code.of), code.key.text].filter(Boolean).join(".");
}
