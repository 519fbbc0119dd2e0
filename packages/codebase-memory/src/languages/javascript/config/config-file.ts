import type { Project } from "../../description.js";
import { folderOf, foldersUpFrom, joinPath } from "../../paths.js";
import { expressionAt, inside, isMark, tokenize, type Token } from "./tokens.js";
import { ROOT, Values, type Setting } from "./values.js";

/** A value that a configuration gives to a name, and the names of the keys and the calls around it. */
export interface Found {
  value: Setting;
  within: readonly string[];
}

const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];
const MAX_IMPORTS = 12;

/** A tool's configuration, as a program or as JSON. */
export class ConfigFile {
  #parsed: { tokens: Token[]; values: Values } | undefined;

  /** `folder` is the one in which the tool runs. */
  constructor(
    readonly path: string,
    readonly text: string,
    readonly folder: string,
    private readonly project: Project,
    /** What each file that the configuration leads to exports. */
    private readonly exportsByPath = new Map<string, Setting>(),
  ) {}

  /**
   * Each value of a name, at any depth: `name: value`, `x.name = value` and `name(value)`. `name.key = value`,
   * `name["key"] = value` and `name.set("key", value)` each give a table of one entry.
   */
  find(name: string): Found[] {
    if (!this.text.includes(name)) return [];
    const { tokens, values } = (this.#parsed ??= this.#parse());
    const search = (list: readonly Token[], within: readonly string[]): Found[] =>
      list.flatMap((token, at) => {
        if (token.kind === "group") {
          const owner = list[at - (isMark(list[at - 1], ":") ? 2 : 1)];
          return search(token.tokens, owner?.kind === "mark" ? within : [...within, owner?.text ?? ""]);
        }
        return token.text === name ? valuesAt(list, at, values).map((value) => ({ value, within })) : [];
      });
    return search(tokens, []);
  }

  /** The values of a name within `owner`, which is a key or a call. */
  values(name: string, owner?: string): Setting[] {
    return this.find(name)
      .filter(({ within }) => owner === undefined || within.includes(owner))
      .map(({ value }) => value);
  }

  /** The project path that an absolute path means, or a relative one from `base`. Outside the project there is none. */
  pathOf(written: string, base = this.folder): string | undefined {
    const path = written.startsWith(ROOT)
      ? joinPath(".", written.slice(ROOT.length))
      : joinPath(base, ".", written);
    return /^\.\.(\/|$)/.test(path) ? undefined : path;
  }

  #parse() {
    const tokens = tokenize(this.text);
    const [file, folder] = [joinPath(ROOT, this.path), joinPath(ROOT, this.folder)];
    return { tokens, values: new Values(tokens, file, folder, (specifier) => this.#imported(specifier)) };
  }

  #imported(specifier: string): Setting {
    const { project, exportsByPath } = this;
    const stem = joinPath(folderOf(this.path), specifier.replace(/\.[cm]?js$/, ""));
    const path = specifier.startsWith(".")
      ? ENDINGS.map((end) => stem + end).find((each) => project.paths.has(each))
      : undefined;
    if (path === undefined) return undefined;
    if (!exportsByPath.has(path) && exportsByPath.size < MAX_IMPORTS) {
      // Files can import one another.
      exportsByPath.set(path, undefined);
      const other = new ConfigFile(path, project.read(path) ?? "", this.folder, project, exportsByPath);
      exportsByPath.set(path, other.#parse().values.exported());
    }
    return exportsByPath.get(path);
  }
}

/** A tool runs beside its configuration, or in the package around it if that is kept in a folder such as `config`. */
export function readConfig(path: string, project: Project): ConfigFile {
  const own = folderOf(path);
  const hasManifest = (folder: string) => project.paths.has(joinPath(folder, "package.json"));
  const isApart = /(^|\/)(\.[^/]+|build|configs?|scripts|tools|webpack|tests?)$/.test(own);
  const folder = isApart ? (foldersUpFrom(own).find(hasManifest) ?? own) : own;
  return new ConfigFile(path, project.read(path) ?? "", folder, project);
}

function valuesAt(tokens: readonly Token[], at: number, values: Values): Setting[] {
  const [before, next] = [tokens[at - 1], tokens[at + 1]];
  const from = (start: number) => values.of(expressionAt(tokens, start));
  const entry = (key: Setting, value: Setting) => (typeof key === "string" ? [new Map([[key, value]])] : []);

  if (isMark(next, ":") || isMark(next, "=")) return [from(at + 2)];
  if (tokens[at]?.kind !== "name") return [];
  if ((!before || isMark(before, ",")) && (!next || isMark(next, ","))) return [from(at)];
  const [args, key] = [inside(next, "("), inside(next, "[")];
  if (args) return [args.length === 0 ? new Map() : values.of(expressionAt(args, 0))];
  if (key) return isMark(tokens[at + 2], "=") ? entry(values.of(key), from(at + 3)) : [];
  if (isMark(next, ".") && isMark(tokens[at + 3], "=")) return entry(tokens[at + 2]?.text, from(at + 4));

  const found: Setting[] = [];
  for (let link = at + 1; isMark(tokens[link], ".") && tokens[link + 1]?.text === "set"; link += 3) {
    const pair = values.of([{ kind: "group", text: "[", tokens: inside(tokens[link + 2], "(") ?? [] }]);
    if (Array.isArray(pair)) found.push(...entry(pair[0], pair[1]));
  }
  return found;
}
