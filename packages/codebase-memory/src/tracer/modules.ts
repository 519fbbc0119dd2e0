import type { Link, Project } from "../languages/description.js";
import { joinPath } from "../languages/paths.js";
import { FILE_BODY, type Code, type FunctionCode } from "../languages/sketch/code.js";
import { Scope } from "./scope.js";
import type { Place } from "./table.js";
import type { Tracer } from "./tracer.js";
import { derive, force, is, lazy, objectOf, type Known, type Module, type Value } from "./values.js";

/** The project, as the tracer of one dialect sees it. */
export interface Sources {
  project: Project;
  /** The files that show a sign of routes, in the order in which to run them. */
  entries: ReadonlySet<string>;
  /** The names of the functions whose calls are always followed, because only their callers know a path. */
  followed: ReadonlySet<string>;
  /** Follows the functions around some places, and makes entries of their callers. Returns whether any is new. */
  addCallers(places: readonly Place[]): boolean;
  /** `undefined` for a file that has not been sketched yet, or cannot be. */
  sketch(path: string): Code | undefined;
  /** Told of each function whose body is run. */
  noteRun(code: FunctionCode): void;
  unitOf(path: string): string | undefined;
  filesOf(unit: string): readonly string[];
  /** The files of a unit that have a symbol of this name. */
  filesDeclaring(unit: string, name: string): readonly string[];
  link(specifier: string, importer: string): Link;
  /** The one symbol that a qualified name means, as seen from a file. */
  locate(name: string, from: string): { path: string; qualifiedName: string } | undefined;
}

/** Runs each file once, and finds names across files. */
export class Modules {
  readonly #scopes = new Map<string, Scope>();
  readonly #loading = new Set<Scope>();
  readonly #searching = new Set<string>();

  constructor(private readonly tracer: Tracer) {}

  file(path: string): Scope {
    const known = this.#scopes.get(path);
    if (known) return known;
    const { tracer } = this;
    const scope = new Scope(path, "file");
    this.#scopes.set(path, scope);
    if (tracer.dialect.modules === "exports") {
      const exports = objectOf();
      scope.variables.set("exports", exports).set("module", objectOf([["exports", exports]]));
    }

    const sketch = tracer.sources.sketch(path);
    this.#loading.add(scope);
    if (sketch) tracer.under({ isConditional: false }, () => tracer.evaluate(sketch, scope));
    this.#loading.delete(scope);
    return scope;
  }

  /** The statements of a route file, as a function. */
  bodyOf(path: string): Value {
    return this.file(path).variables.get(FILE_BODY);
  }

  /** Where an assignment to a module's member goes. */
  variablesOf({ unit }: Module): Map<string, Value> | undefined {
    const { dialect, sources, members } = this.tracer;
    const [path] = sources.filesOf(unit);
    if (path === undefined || dialect.modules === "package") return undefined;
    if (dialect.modules !== "exports") return this.file(path).variables;
    const exports = this.exported(path);
    return is(exports, "module") ? undefined : members.fieldsOf(exports);
  }

  /** What importing a file gives. */
  exportsOf(path: string): Value {
    const { dialect, sources } = this.tracer;
    const module: Module = { kind: "module", unit: sources.unitOf(path) ?? path };
    if (dialect.modules !== "exports") return module;
    const exports = this.exported(path);
    return is(exports, "object") && !exports.type ? module : exports;
  }

  import(specifier: string, importer: string): Value {
    const { dialect, sources } = this.tracer;
    const link = sources.link(specifier, importer);
    if (link === "missing") return undefined;
    if (link === "external") return this.tracer.outside(specifier.replace(/^node:|\/v\d+$/g, ""));

    const files = sources.filesOf(link.unit);
    const load = (): Value => {
      const [first] = files;
      return dialect.modules === "exports" && first
        ? this.exportsOf(first)
        : { kind: "module", unit: link.unit };
    };
    return files.some((path) => sources.entries.has(path)) ? load() : lazy(load);
  }

  lookUp(scope: Scope, name: string): Value {
    const home = scope.holding(name) ?? this.sibling(scope, name);
    if (home) return home.variables.get(name);
    const { wildcards } = scope.file;
    if (wildcards.length === 0 || this.tracer.dialect.modules === "exports") return this.tracer.outside(name);
    return this.#throughWildcards(wildcards, name) ?? this.tracer.outside(name);
  }

  /** The file of the same package that declares a name. */
  sibling(scope: Scope, name: string): Scope | undefined {
    const { dialect, sources } = this.tracer;
    if (dialect.modules !== "package") return undefined;
    return this.#declaring(sources.unitOf(scope.path) ?? "", name);
  }

  member({ unit }: Module, name: string): Value {
    const { dialect, sources } = this.tracer;
    if (dialect.modules === "package") return this.#declaring(unit, name)?.variables.get(name);

    const scope = sources.filesOf(unit).map((path) => this.file(path))[0];
    const exports = scope && dialect.modules === "exports" ? this.exported(scope.path) : undefined;
    const variables = this.variablesOf({ kind: "module", unit });
    const submodule = joinPath(unit, name);
    const isPackage = dialect.modules === "variables";
    // A package that imports its own submodule has a variable that leads back here.
    if (isPackage && sources.filesOf(submodule).length > 0)
      return force(variables?.get(name)) ?? { kind: "module", unit: submodule };
    if (variables?.has(name)) return variables.get(name);

    // Modules import one another in circles, and this one may not have got that far.
    if (scope && this.#loading.has(scope))
      return lazy(() => (this.#loading.has(scope) ? undefined : this.member({ kind: "module", unit }, name)));
    if (name === "default" && exports) return exports;

    const key = `${unit} ${name}`;
    if (this.#searching.has(key)) return undefined;
    this.#searching.add(key);
    const found = this.#throughWildcards(scope?.wildcards ?? [], name);
    this.#searching.delete(key);
    // A folder of modules needs no file of its own.
    return found ?? (isPackage && !scope ? { kind: "module", unit: submodule } : undefined);
  }

  /** Where definitions are found by name, gives the project's definition that a value names. Otherwise gives the value. */
  defined(value: Value, from: string): Value {
    const { dialect, sources, members } = this.tracer;
    if (dialect.modules !== "names" || !is(value, "outside") || value.origin) return value;
    const symbol = sources.locate(value.name, from);
    if (!symbol) return value;

    // The qualified name may begin with namespaces, which sketches leave out.
    const { variables } = this.file(symbol.path);
    const parts = symbol.qualifiedName.split(/\.|::/);
    const start = parts.findIndex((part) => variables.has(part));
    const [first = "", ...rest] = parts.slice(start);
    if (start < 0) return value;
    return rest.reduce((owner, name) => members.of(owner, name), variables.get(first)) ?? value;
  }

  /** A value that may name a constant in another file. */
  constant(value: Value, from: string): Value {
    if (this.tracer.dialect.modules !== "names" || !is(value, "outside")) return value;
    return lazy(() => {
      const found = force(this.defined(value, from));
      return typeof found === "string" || is(found, "list") ? found : value;
    });
  }

  withConstants(values: readonly Value[], scope: Scope, compute: (known: Known[]) => Value): Value {
    return derive(
      values.map((value) => this.constant(value, scope.path)),
      compute,
    );
  }

  /** The file that has been run, and that a value is the whole or the default export of. */
  fileExporting(value: Known): string | undefined {
    if (is(value, "module")) return this.tracer.sources.filesOf(value.unit)[0];
    if (typeof value !== "object") return undefined;
    return [...this.#scopes.keys()].find((path) => {
      const exports = this.exported(path);
      return exports === value || (is(exports, "object") && exports.fields.get("default") === value);
    });
  }

  /** A file's `module.exports`. */
  exported(path: string): Value {
    return this.tracer.members.fieldsOf(this.file(path).variables.get("module"))?.get("exports");
  }

  #declaring(unit: string, name: string): Scope | undefined {
    const scopes = this.tracer.sources
      .filesDeclaring(unit, name.slice(name.indexOf(".") + 1))
      .map((path) => this.file(path));
    return scopes.find(({ variables }) => variables.has(name));
  }

  /** The project's own modules come first, since an outside one seems to have every name. */
  #throughWildcards(wildcards: readonly Value[], name: string): Value {
    const found = wildcards.map((module) => this.tracer.members.of(force(module), name));
    return found.find((value) => value !== undefined && !is(value, "outside")) ?? found.find(Boolean);
  }
}
