import { USE_ROLES, isCall, type OccurrenceRole } from "../../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../../facts/symbol-ids.js";
import { classesConstructedBy, usesAsValue } from "../../model/constructions.js";
import { importLinks } from "../../model/imports.js";
import { cached } from "../../model/lists.js";
import type { FileRow, ImportRow, Model, SymbolRow } from "../../model/model.js";
import { isCalledImplicitly, overriddenBy, ownerOf, variantsOf } from "../../model/relatives.js";
import { textFile } from "../../model/text/text-file.js";
import { importsOfDefault, isDefaultExport } from "../../model/usage/default-exports.js";
import { substitutedBy, usesByRegisteredName } from "../../model/usage/registered-names.js";
import { untracedUses } from "../../model/usage/traced.js";
import { unknownCalls } from "../../model/uses.js";
import { Requests } from "./requests.js";

/**
 * How one piece of code depends on another. The last four are not certain: a request whose route is a guess, a call of a supertype's method or of
 * another platform's definition, a use of a type whose method the language calls, and an untraced call by name.
 */
export type Relation =
  | "calls"
  | "uses"
  | "extends"
  | "overrides"
  | "imports"
  | "requests"
  | "may request"
  | "dispatch"
  | "implicit"
  | "name";

const UNCERTAIN: ReadonlySet<Relation> = new Set(["may request", "dispatch", "implicit", "name"]);

export function isCertain({ relation }: Link): boolean {
  return !UNCERTAIN.has(relation);
}

/** A node is a symbol's id, or that of a file's top level. */
export interface Link {
  source: number;
  line: number;
  relation: Relation;
  /** Set where the relation is `name` and the place is no call. */
  isCall?: false;
  /** For a request: the method and path of its route. */
  route?: string;
}

export function nameLink(
  source: number,
  { line, role }: { line: number; role: OccurrenceRole | "mention" },
): Link {
  return { source, line, relation: "name", ...((role === "mention" || !isCall(role)) && { isCall: false }) };
}

export function possibleImport({ file, line }: Pick<ImportRow, "file" | "line">): Link {
  return { source: topLevelOf(file), line, relation: "name" };
}

/** The code graph from each symbol to its users, read from the model as a walk needs it. */
export class ReverseGraph {
  readonly #symbols = new Map<number, Map<number, SymbolRow>>();
  readonly #links = new Map<number, Link[]>();
  readonly #indirectLinks = new Map<string, Link[]>();
  #importers: Map<number, Link[]> | undefined;
  readonly #requests: Requests;

  constructor(readonly model: Model) {
    this.#requests = new Requests(model);
  }

  fileOf(node: number): FileRow | undefined {
    return this.model.files.withId(fileIdOf(node));
  }

  /** `undefined` for a file's top level. */
  symbol(node: number): SymbolRow | undefined {
    return this.#symbolsIn(fileIdOf(node)).get(node);
  }

  symbolsIn(file: number): SymbolRow[] {
    return [...this.#symbolsIn(file).values()];
  }

  nameOf(node: number): string {
    return this.symbol(node)?.qualifiedName ?? this.fileOf(node)?.path ?? "";
  }

  /** The function that a local symbol is declared in. For any other node, the node itself. */
  hostOf(node: number): number {
    const local = this.symbol(node);
    if (!local?.isLocal) return node;
    const host = this.symbolsIn(fileIdOf(node)).findLast(
      ({ isLocal, qualifiedName, startLine }) =>
        !isLocal && startLine <= local.startLine && local.qualifiedName.startsWith(`${qualifiedName}.`),
    );
    return host?.id ?? topLevelOf(fileIdOf(node));
  }

  /** What depends directly on a node. A file's top level runs when it is imported. */
  linksTo(node: number): Link[] {
    return cached(this.#links, node, () => {
      const symbol = this.symbol(node);
      return symbol ? this.#usersOf(symbol) : this.#importersOf(fileIdOf(node));
    });
  }

  /**
   * The requests that depend on a node, given what uses it: those that it serves, and those whose handlers use it
   * but are no symbols. If the node itself changes, so may any handler that is written within it.
   */
  requestsTo(node: number | undefined, links: readonly Link[], { isChanged = false } = {}): Link[] {
    if (this.#requests.isEmpty) return [];
    const inPlace = (at: number, startLine: number, endLine: number) =>
      this.#requests.inPlace({ path: this.fileOf(at)?.path ?? "", startLine, endLine });
    const declaredAt = ({ source, line }: Link) =>
      this.#requests.declaredAt(this.fileOf(source)?.path ?? "", line);
    const symbol = node === undefined ? undefined : this.symbol(node);
    return [
      ...(symbol ? this.#requests.serving(symbol) : []),
      ...(isChanged && node !== undefined
        ? inPlace(node, symbol?.startLine ?? 1, symbol?.endLine ?? Infinity)
        : []),
      ...links.flatMap((link) =>
        [...inPlace(link.source, link.line, link.line), ...declaredAt(link)].map((request): Link =>
          isCertain(link) ? request : { ...request, relation: "may request" },
        ),
      ),
    ];
  }

  /** The calls that could not be traced, and that may mean a symbol of this name. It need no longer exist. */
  callsByName({ name, kind, family }: Pick<SymbolRow, "name" | "kind" | "family">): Link[] {
    const needsReceiver = kind === "method" || kind === "property";
    return unknownCalls(this.model, name)
      .filter(
        ({ enclosing, hasReceiver }) =>
          (hasReceiver || !needsReceiver) && this.fileOf(enclosing)?.family === family,
      )
      .map(({ enclosing, line }) => ({ source: enclosing, line, relation: "name" }));
  }

  /** The places that may use a symbol without being traced to it: by its name, or as a default export. */
  untracedLinks(symbol: SymbolRow): Link[] {
    const { model } = this;
    const { name, kind, family, isLocal, path } = symbol;
    const byName = cached(this.#indirectLinks, `${name} ${kind} ${family} ${isLocal && path}`, () =>
      untracedUses(model, symbol)
        .filter(({ role }) => role !== "import")
        .map((each) => nameLink(each.enclosing, each)),
    );
    const imports = isDefaultExport(model, symbol) ? importsOfDefault(model, symbol) : [];
    const registered = usesByRegisteredName(model, symbol).map((each) => nameLink(each.enclosing, each));
    return [...byName, ...registered, ...imports.map(possibleImport), ...this.#loadersOfOwner(symbol)];
  }

  /** A member that nothing uses may still be reached through a class that a string names. */
  #loadersOfOwner(member: SymbolRow): Link[] {
    const { model } = this;
    const isUnused = member.name !== member.qualifiedName && this.linksTo(member.id).length === 0;
    const owner = isUnused ? ownerOf(model, member) : undefined;
    if (owner?.kind !== "class") return [];
    return model.occurrences.of(owner.id, ["read"]).flatMap(({ enclosing, line, column }): Link[] => {
      const file = textFile(model, this.fileOf(enclosing)?.path ?? "");
      const isInString = file.literalAt(file.startOfLine(line) + column - 1) !== undefined;
      return isInString ? [{ source: enclosing, line, relation: "implicit" }] : [];
    });
  }

  #usersOf(symbol: SymbolRow): Link[] {
    const { model } = this;
    // Many methods implement the same interface method, whose uses are therefore read only once.
    const as = (relation: Relation, others: readonly SymbolRow[], withSuper = true) =>
      others.flatMap(({ id }) =>
        cached(this.#indirectLinks, `${id} ${relation} ${withSuper}`, () =>
          this.#usesOf(id, withSuper).map(({ source, line }) => ({ source, line, relation })),
        ),
      );

    const { certain, overloaded, inheriting } = classesConstructedBy(model, symbol);
    const constructed = [...certain, ...overloaded, ...inheriting];
    const owner = constructed.length === 0 && isCalledImplicitly(symbol) ? ownerOf(model, symbol) : undefined;
    return [
      ...this.#usesOf(symbol.id),
      ...constructed.flatMap(({ id }) => this.#usesOf(id)).filter(({ relation }) => relation === "calls"),
      ...constructed
        .flatMap((type) => usesAsValue(model, type))
        .map(({ enclosing, line }): Link => ({ source: enclosing, line, relation: "implicit" })),
      // `super.f()` calls a supertype's method, and never another override.
      ...as("dispatch", overriddenBy(model, symbol), false),
      ...as("dispatch", substitutedBy(model, symbol), false),
      ...as("dispatch", variantsOf(model, symbol)),
      ...as("implicit", owner ? [owner] : []),
    ];
  }

  #usesOf(id: number, withSuper = true): Link[] {
    return this.model.occurrences
      .of(id, USE_ROLES)
      .filter(({ via }) => withSuper || via !== "super")
      .map(({ enclosing, line, role }) => ({
        source: enclosing,
        line,
        relation: isCall(role) ? "calls" : role === "supertype" ? "extends" : "uses",
      }));
  }

  #importersOf(file: number): Link[] {
    if (!this.#importers) {
      this.#importers = new Map();
      for (const { importer, line, files } of importLinks(this.model, this.model.files.all())) {
        // An import of a whole package says nothing of one file in it; the uses of its symbols do.
        const [named] = files;
        if (!named || files.length > 1) continue;
        cached(this.#importers, named.id, () => []).push({
          source: topLevelOf(importer),
          line,
          relation: "imports",
        });
      }
    }
    return this.#importers.get(file) ?? [];
  }

  #symbolsIn(file: number): Map<number, SymbolRow> {
    return cached(
      this.#symbols,
      file,
      () => new Map(this.model.symbols.where({ file }).map((symbol) => [symbol.id, symbol])),
    );
  }
}
