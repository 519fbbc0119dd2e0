// Works out the literals and the paths in a configuration file.
import { posix } from "node:path";
import { definitionsIn, exportsOf, type Definition } from "./definitions.js";
import { inside, isMark, split, tokenize, type Token } from "./tokens.js";

/** `undefined` is a value that only running the file would give. */
export type Setting = string | false | Pattern | Setting[] | Map<string, Setting> | undefined;

export interface Pattern {
  source: string;
}

/** An absolute path starts with this, which stands for the project's root. */
export const ROOT = "/\0";

type Locals = ReadonlyMap<string, Setting>;

/** Definitions can refer to one another without end. */
const MAX_STEPS = 20_000;
const MAX_DEPTH = 40;
const MAX_LENGTH = 1_000;

export class Values {
  readonly #definitions: ReadonlyMap<string, Definition>;
  readonly #variables = new Map<Definition, Setting>();
  readonly #constants: Locals;
  #steps = 0;
  #depth = 0;

  /** `file` and `workingFolder` are absolute. `imported` gives what a relative specifier's file exports. */
  constructor(
    private readonly tokens: readonly Token[],
    file: string,
    private readonly workingFolder: string,
    private readonly imported: (specifier: string) => Setting,
  ) {
    const folder = posix.dirname(file);
    this.#constants = new Map([
      ["__dirname", folder],
      ["import.meta.dirname", folder],
      ["import.meta.dir", folder],
      ["__filename", file],
      ["import.meta.filename", file],
      ["import.meta.url", file],
    ]);
    this.#definitions = definitionsIn(tokens);
  }

  /** What a file that imports this one gets. */
  exported(): Setting {
    const { whole, named } = exportsOf(this.tokens);
    const value = this.of(whole);
    return named.size === 0
      ? value
      : new Map([...tableOf(value), ...[...named].map(([name, code]) => [name, this.of(code)] as const)]);
  }

  of(code: readonly Token[], locals: Locals = new Map()): Setting {
    if (++this.#steps > MAX_STEPS || this.#depth > MAX_DEPTH) return undefined;
    this.#depth++;
    const terms = split(code, "+").map((term) => this.#term(term, locals));
    this.#depth--;
    return terms.length === 1 ? terms[0] : joined(terms);
  }

  #term(code: readonly Token[], locals: Locals): Setting {
    const [first] = code;
    if (first?.kind === "name" && first.text === "false") return false;
    if (first?.kind === "name") return this.#reference(first.text === "new" ? code.slice(1) : code, locals);
    if (!first || code.some((token) => isMark(token, "?"))) return undefined;
    if (first.kind === "string") return first.text;
    if (first.kind === "pattern") return { source: first.text };
    if (first.kind === "template") {
      const parts = first.text.split(/\$\{([^{}]*)\}/);
      return joined(parts.map((part, at) => (at % 2 === 0 ? part : this.of(tokenize(part), locals))));
    }
    if (first.kind !== "group") return undefined;
    if (first.text === "(") return this.of(first.tokens, locals);
    return first.text === "[" ? this.#list(first.tokens, locals) : this.#table(first.tokens, locals);
  }

  #list(tokens: readonly Token[], locals: Locals): Setting[] {
    return split(tokens, ",")
      .flatMap((item) => (isMark(item[0], "...") ? this.of(item.slice(1), locals) : [this.of(item, locals)]))
      .slice(0, MAX_LENGTH);
  }

  #table(tokens: readonly Token[], locals: Locals): Map<string, Setting> {
    const entries = split(tokens, ",").flatMap(([key, ...rest]): [string, Setting][] => {
      if (!key) return [];
      if (isMark(key, "...")) return [...tableOf(this.of(rest, locals))];
      const name = key.kind === "group" ? this.of(key.tokens, locals) : key.text;
      const value = rest.length === 0 ? [key] : isMark(rest[0], ":") ? rest.slice(1) : [];
      return typeof name === "string" ? [[name, this.of(value, locals)]] : [];
    });
    return new Map(entries);
  }

  /** A dotted name, or a call of one. */
  #reference(code: readonly Token[], locals: Locals): Setting {
    // `require("path").join(…)` is a call of `join`.
    const required = code[0]?.text === "require" ? inside(code[1], "(")?.[0] : undefined;
    const parts = required ? code.slice(3) : code;
    let length = 1;
    while (isMark(parts[length], ".")) length += 2;
    const names = parts.slice(0, length).flatMap((token) => (token.kind === "name" ? token.text : []));
    const [head = "", ...members] = names;
    const definition = this.#definitions.get(head);
    const args = inside(parts[length], "(");
    if (parts.some((token) => isMark(token, "?"))) return undefined;

    if (!args && required) return membersOf(this.imported(required.text), names);
    if (!args) {
      const known = locals.get(head) ?? this.#constants.get(names.join("."));
      if (known !== undefined || !definition || definition.parameters) return known;
      return membersOf(this.#variable(definition), members);
    }
    const values = this.#list(args, locals);
    const parameters = members.length === 0 ? definition?.parameters : undefined;
    if (!definition || !parameters) return this.#called(names, values);
    const given = parameters.map((name, at): [string, Setting] =>
      name.startsWith("...") ? [name.slice("...".length), values.slice(at)] : [name, values[at]],
    );
    return this.of(definition.code, new Map(given));
  }

  #variable(definition: Definition): Setting {
    if (!this.#variables.has(definition)) {
      this.#variables.set(definition, undefined);
      this.#variables.set(definition, this.of(definition.code));
    }
    return this.#variables.get(definition);
  }

  #called(names: readonly string[], args: readonly Setting[]): Setting {
    const [first, second] = args;
    const paths = joined(args) === undefined ? undefined : stringsOf([...args]);
    if (names.join(".") === "Object.assign") return new Map(args.flatMap((each) => [...tableOf(each)]));
    if (/^(require|import\.meta)\.resolve$/.test(names.join("."))) return first;

    switch (names.at(-1) ?? "") {
      case "cwd":
        return this.workingFolder;
      case "RegExp":
        return typeof first === "string" ? { source: first } : first;
      case "dirname":
        return typeof first === "string" ? posix.dirname(first) : undefined;
      case "URL":
        return typeof first === "string" && typeof second === "string"
          ? posix.join(posix.dirname(second), first)
          : undefined;
      case "join":
        return paths && posix.join(...paths);
      case "resolve":
        return paths && posix.join(this.workingFolder, ...paths).replace(/^.*(?=\/\0)/, "");
      default:
        // `fileURLToPath` and a project's own helper for paths both give the place that their argument names.
        return paths?.length === 1 ? this.#called(["resolve"], paths) : undefined;
    }
  }
}

export function tableOf(setting: Setting): ReadonlyMap<string, Setting> {
  return setting instanceof Map ? setting : new Map();
}

/** The items of a list, or else the setting as the only one. */
export function listOf(setting: Setting): Setting[] {
  return Array.isArray(setting) ? setting : [setting];
}

export function stringsOf(setting: Setting): string[] {
  return listOf(setting).filter((each) => typeof each === "string");
}

function joined(parts: readonly Setting[]): string | undefined {
  const text = parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
  return text !== undefined && text.length <= MAX_LENGTH ? text : undefined;
}

function membersOf(owner: Setting, names: readonly string[]): Setting {
  return names.reduce((each, name) => tableOf(each).get(name), owner);
}
