import { isDeepStrictEqual, parseArgs, type ParseArgsConfig } from "node:util";
import { AmkError, type FieldSchema, type Operation } from "@amk/core";

type Options = NonNullable<ParseArgsConfig["options"]>;

const GLOBAL_OPTIONS = {
  root: { type: "string" },
  json: { type: "boolean" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} satisfies Options;

export interface Invocation {
  /** The words that are not flags. The command's name is among the first. */
  words: string[];
  root?: string;
  json: boolean;
  help: boolean;
  version: boolean;
}

/** What can be read before the command, and so its own flags, are known. */
export function readInvocation(args: string[]): Invocation {
  const { values, positionals } = parseArgs({ args, options: GLOBAL_OPTIONS, strict: false });
  const asksForHelp = positionals[0] === "help";
  return {
    words: asksForHelp ? positionals.slice(1) : positionals,
    root: typeof values.root === "string" ? values.root : undefined,
    json: values.json === true,
    help: asksForHelp || values.help === true,
    version: values.version === true,
  };
}

/** Before the command only the global options can be read: whether any other takes a value is not yet known. */
export function checkLeadingFlags(args: string[]): void {
  for (const token of parseArgs({ args, options: GLOBAL_OPTIONS, strict: false, tokens: true }).tokens) {
    if (token.kind !== "option") return;
    if (Object.hasOwn(GLOBAL_OPTIONS, token.name)) continue;
    if (token.name === "all" && readInvocation(args).help) continue;
    throw new AmkError("invalid_input", `${token.rawName} is not an option of amk itself.`, {
      kind: "usage",
      hint: 'Put a command\'s own options after its name. "amk help --all" lists the commands.',
    });
  }
}

export function flagName(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** A switch that is not off by default is turned off with `--no-NAME`. */
export function isNegatable(schema: FieldSchema): boolean {
  return schema.type === "boolean" && schema.default !== false;
}

/** A list of this name is a program to run. It stands after `--` and only there, which is where the guard looks. */
export function takesProgram({ positionals, inputSchema }: Operation): boolean {
  return positionals.at(-1) === "command" && inputSchema.properties.command?.type === "array";
}

/** Turns a command line into the operation's input. The operation validates the values itself. */
export function readInput(operation: Operation, args: string[]): Record<string, unknown> {
  const fields = Object.entries(operation.inputSchema.properties);
  const { values, positionals } = parseFlags(operation, args);

  const input: Record<string, unknown> = {};
  for (const [name, schema] of fields) {
    const value = values[flagName(name)];
    if (value !== undefined) input[name] = typeof value === "string" ? fromText(value, schema) : value;
    if (isNegatable(schema) && values[`no-${flagName(name)}`]) input[name] = false;
  }

  const words = positionals.slice(operation.name.split(" ").length);
  for (const [index, name] of operation.positionals.entries()) {
    const schema = operation.inputSchema.properties[name];
    const taken = words.splice(0, index === operation.positionals.length - 1 ? words.length : 1);
    if (taken.length === 0 || !schema) break;
    if (name in input) {
      throw usageError(operation, `"${name}" is given twice: as an argument, and with --${flagName(name)}.`);
    }
    input[name] = schema.type === "array" ? taken : fromText(taken.join(" "), schema);
  }
  if (words.length > 0) {
    throw usageError(operation, `"amk ${operation.name}" takes no arguments, but got "${words.join(" ")}".`);
  }
  if (takesProgram(operation)) checkProgram(operation, args, input.command);
  return input;
}

function checkProgram(operation: Operation, args: string[], program: unknown): void {
  const afterDashes = args.includes("--") ? args.slice(args.indexOf("--") + 1) : undefined;
  if (isDeepStrictEqual(program, afterDashes?.length === 0 ? undefined : afterDashes)) return;
  throw usageError(
    operation,
    'The command, and only the command, goes after "--".',
    "In PowerShell, write '--'.",
  );
}

function parseFlags(operation: Operation, args: string[]) {
  const options: Options = { ...GLOBAL_OPTIONS };
  for (const [name, schema] of Object.entries(operation.inputSchema.properties)) {
    const { type } = schema;
    if (isNegatable(schema)) options[`no-${flagName(name)}`] = { type: "boolean" };
    options[flagName(name)] = { type: type === "boolean" ? "boolean" : "string", multiple: type === "array" };
  }

  // Not strict, so that the messages can be amk's own.
  const parsed = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of parsed.tokens) {
    if (token.kind !== "option") continue;
    const type = Object.hasOwn(options, token.name) ? options[token.name]?.type : undefined;
    if (type === undefined) {
      const escape = 'Put "--" before an argument that starts with a dash.';
      throw usageError(operation, `"amk ${operation.name}" has no option ${token.rawName}.`, escape);
    }
    const lacksValue = token.value === undefined || (!token.inlineValue && token.value.startsWith("--"));
    if (type === "string" && lacksValue) throw usageError(operation, `${token.rawName} needs a value.`);
    if (type === "boolean" && !lacksValue) throw usageError(operation, `${token.rawName} takes no value.`);
  }
  return parsed;
}

function fromText(text: string, { type }: FieldSchema): string | number {
  const isNumeric = (type === "integer" || type === "number") && /^-?\d+(\.\d+)?$/.test(text);
  return isNumeric ? Number(text) : text;
}

function usageError(operation: Operation, message: string, advice = ""): AmkError {
  const hint = `See "amk ${operation.name} --help". ${advice}`.trim();
  return new AmkError("invalid_input", message, { kind: "usage", hint });
}
