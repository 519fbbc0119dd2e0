import { CALL_ROLES, USE_ROLES, isCall, isUnsettled } from "../../facts/occurrences.js";
import type { OccurrenceRole, TracedOccurrence, UntracedOccurrence } from "../../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { classesConstructedBy, usesAsValue } from "../../model/constructions.js";
import { importLinks } from "../../model/imports.js";
import { cached } from "../../model/lists.js";
import type { FileRow, ImportRow, Model, SymbolRow } from "../../model/model.js";
import { inFileOf, ownerOf } from "../../model/relatives.js";
import { symbolsIn } from "../../model/symbols.js";
import { textFile } from "../../model/text/text-file.js";
import { importsOfDefault, isDefaultExport } from "../../model/usage/default-exports.js";
import { usesByRegisteredName } from "../../model/usage/registered-names.js";
import { untracedUses } from "../../model/usage/traced.js";
import { componentOf, withinReachOf } from "./components.js";
import type { GraphNode, LinkGroup } from "./link-group.js";
import { namesAround, relativesOf, type Relative } from "./relatives.js";
import { handlersUsing, isTableOfRoutes } from "./route-holders.js";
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

export function isCertain({ relation }: Link): boolean {
  return (
    relation !== "dispatch" && relation !== "name" && relation !== "implicit" && relation !== "may request"
  );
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
  /** Most such links are wrong, so they count only for code that no other test reaches. */
  isWeak?: boolean;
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

/** For so few nodes, reading all the namesakes of their relatives costs more than it saves. */
const FEW_NODES = 20;

/** The code graph from each symbol to its users, read from the model as a walk needs it. */
export class ReverseGraph {
  readonly #nodes = new Map<number, GraphNode>();
  readonly #shared = new Map<string, LinkGroup[]>();
  readonly #unknownCalls = new Map<string, UntracedOccurrence[]>();
  readonly #requestsThrough = new Map<LinkGroup, LinkGroup[]>();
  readonly #uses = new Map<number, Link[]>();
  readonly #throughSuper = new Set<Link>();
  #groupCount = 0;
  #importers: Map<number, Link[]> | undefined;
  readonly #requests: Requests;

  constructor(readonly model: Model) {
    this.#requests = new Requests(model);
  }

  node(id: number): GraphNode {
    return this.#nodes.get(id) ?? this.#addNode(id);
  }

  fileOf(id: number): FileRow | undefined {
    return this.model.files.withId(fileIdOf(id));
  }

  symbolsIn(file: number): readonly SymbolRow[] {
    return symbolsIn(this.model, file);
  }

  /** One group of these links, or none if there are none. */
  grouped(links: readonly Link[], isShared = false): LinkGroup[] {
    if (links.length === 0) return [];
    return [
      { index: this.#groupCount++, links, isShared, hasCertain: links.some(isCertain), sources: undefined },
    ];
  }

  /** The links that many nodes have in common. They are read once for each key. */
  shared(key: string, read: () => readonly Link[]): LinkGroup[] {
    return cached(this.#shared, key, () => this.grouped(read(), true));
  }

  sourcesOf(group: LinkGroup): readonly GraphNode[] {
    if (!group.sources) this.readSources([group]);
    return group.sources ?? [];
  }

  /** Reads in one batch the symbols that these groups' links come from. */
  readSources(groups: readonly LinkGroup[]): void {
    const unread = new Set(groups.filter(({ sources }) => !sources));
    const ids: number[] = [];
    for (const { links } of unread)
      for (const { source } of links) if (!this.#nodes.has(source)) ids.push(source);
    this.model.symbols.preload({ ids });
    for (const group of unread) group.sources = group.links.map(({ source }) => this.node(source));
  }

  /** What depends directly on a node. A file's top level runs when it is imported. */
  groupsTo(node: GraphNode): readonly LinkGroup[] {
    if (!node.groups) this.#readGroups([node]);
    return node.groups ?? [];
  }

  linksTo(id: number): Link[] {
    return this.groupsTo(this.node(id)).flatMap(({ links }) => links);
  }

  /** Reads in one batch what depends on these nodes, which is several times quicker than asking for each. */
  readUsers(nodes: readonly GraphNode[]): void {
    const unread = nodes.filter(({ groups }) => !groups);
    if (unread.length === 0) return;
    this.#readGroups(unread);
    this.readSources(unread.flatMap(({ groups = [] }) => groups));
  }

  /**
   * Adds the requests that depend on a node, given what uses it: those that it serves, and those whose handlers use
   * it but are no symbols. If the node itself changes, so may any handler that is written within it.
   */
  withRequests(
    node: GraphNode | undefined,
    groups: readonly LinkGroup[],
    isChanged: boolean,
  ): readonly LinkGroup[] {
    if (this.#requests.isEmpty) return groups;
    return [...groups, ...this.requestsTo(node, groups, isChanged)];
  }

  /** Those requests alone. */
  requestsTo(node: GraphNode | undefined, groups: readonly LinkGroup[], isChanged: boolean): LinkGroup[] {
    if (this.#requests.isEmpty) return [];
    const { symbol, file } = node ?? {};
    const span = {
      path: file?.path ?? "",
      startLine: symbol?.startLine ?? 1,
      endLine: symbol?.endLine ?? Infinity,
    };
    return [
      ...this.grouped(symbol ? this.#requests.serving(symbol) : []),
      ...this.grouped(isChanged && node ? this.#requests.inPlace(span) : []),
      ...(!isChanged && symbol && isTableOfRoutes(this.model, symbol) ? [] : groups).flatMap((group) =>
        cached(this.#requestsThrough, group, () =>
          this.grouped(this.requestsAround(group.links), group.isShared),
        ),
      ),
    ];
  }

  /** The requests whose handlers or routes are written around these links. */
  requestsAround(links: readonly Link[]): Link[] {
    if (this.#requests.isEmpty) return [];
    return links.flatMap((link) => {
      const { source, line } = link;
      const path = this.fileOf(source)?.path ?? "";
      if (!this.#requests.isIn(path)) return [];
      return [
        ...this.#requests.inPlace({ path, startLine: line, endLine: line }),
        ...this.#requests.declaredAt(path, line),
      ].map((request): Link => (isCertain(link) ? request : { ...request, relation: "may request" }));
    });
  }

  /** Reads in one batch the calls of these names that could not be traced. */
  readCallsByName(names: readonly string[]): void {
    const unread = names.filter((name) => !this.#unknownCalls.has(name) && this.#unknownCalls.set(name, []));
    if (unread.length === 0) return;
    for (const call of this.model.occurrences.untracedNamedEach(unread, CALL_ROLES))
      if (isUnsettled(call)) this.#unknownCalls.get(call.name)?.push(call);
  }

  /** The calls that could not be traced, and that may mean a symbol of this name. */
  callsByName(symbol: SymbolRow): LinkGroup[] {
    const { name, kind, family } = symbol;
    if (!this.#unknownCalls.has(name)) this.readCallsByName([name]);
    const calls = this.#unknownCalls.get(name);
    if (!calls?.length) return [];
    const needsReceiver = kind === "method" || kind === "property";
    const groups = this.shared(`calls ${name} ${needsReceiver} ${family}`, () =>
      calls
        .filter(
          ({ enclosing, hasReceiver }) =>
            (hasReceiver || !needsReceiver) && this.fileOf(enclosing)?.family === family,
        )
        .map(({ enclosing, line }) => ({ source: enclosing, line, relation: "name" })),
    );
    return this.#thatCanReach(symbol, groups);
  }

  #thatCanReach(symbol: SymbolRow, byName: LinkGroup[]): LinkGroup[] {
    const component = componentOf(this.model, symbol);
    if (!component) return byName;
    return byName.flatMap(({ links }) => this.grouped(withinReachOf(this.model, component, links)));
  }

  /** The places that may use a symbol without being traced to it: by its name, or as a default export. */
  untracedGroups(symbol: SymbolRow): LinkGroup[] {
    const { model } = this;
    const { name, kind, family, isLocal, path } = symbol;
    // What sets a key of this name, as a table of translations does, runs none of the code.
    const isCode = kind === "class" || kind === "function" || kind === "method";
    const byName = this.shared(`uses ${name} ${kind} ${family} ${isLocal && path}`, () =>
      untracedUses(model, symbol)
        .filter(({ role }) => role !== "import" && !(isCode && role === "write"))
        .map((each) => nameLink(each.enclosing, each)),
    );
    const imports = isDefaultExport(model, symbol) ? importsOfDefault(model, symbol) : [];
    const registered = usesByRegisteredName(model, symbol).map((each) => nameLink(each.enclosing, each));
    return [
      ...this.#thatCanReach(symbol, byName),
      ...this.grouped([...registered, ...imports.map(possibleImport), ...this.#loadersOfOwner(symbol)]),
    ];
  }

  /** A member that nothing uses may still be reached through a class that a string names. */
  #loadersOfOwner(member: SymbolRow): Link[] {
    const { model } = this;
    const isUnused = member.name !== member.qualifiedName && this.groupsTo(this.node(member.id)).length === 0;
    const owner = isUnused ? ownerOf(model, member) : undefined;
    if (owner?.kind !== "class") return [];
    return model.occurrences.of(owner.id, ["read"]).flatMap(({ enclosing, line, column }): Link[] => {
      const file = textFile(model, this.fileOf(enclosing)?.path ?? "");
      const isInString = file.literalAt(file.startOfLine(line) + column - 1) !== undefined;
      return isInString ? [{ source: enclosing, line, relation: "implicit" }] : [];
    });
  }

  #addNode(id: number): GraphNode {
    const file = this.fileOf(id);
    const symbol = id === topLevelOf(fileIdOf(id)) ? undefined : this.model.symbols.withId(id);
    const node: GraphNode = {
      index: this.#nodes.size,
      id,
      file,
      symbol,
      name: symbol?.qualifiedName ?? file?.path ?? "",
      conventions: file ? conventionsOf(file) : {},
      host: undefined,
      groups: undefined,
      place: -1,
    };
    this.#nodes.set(id, node);
    if (symbol?.isLocal) node.host = this.node(this.#hostOf(symbol));
    return node;
  }

  #hostOf({ id, qualifiedName, startLine }: SymbolRow): number {
    const parts = qualifiedName.split(".");
    const [host] = parts
      .slice(1)
      .flatMap((_, at) => inFileOf(this.model, id, parts.slice(0, at + 1).join(".")))
      .filter((each) => !each.isLocal && each.startLine <= startLine)
      .reverse()
      .sort((a, b) => b.startLine - a.startLine || a.endLine - b.endLine);
    return host?.id ?? topLevelOf(fileIdOf(id));
  }

  #readGroups(nodes: readonly GraphNode[]): void {
    const { model } = this;
    if (nodes.length > FEW_NODES) model.symbols.preload({ named: namesAround(nodes) });
    const relatives = nodes.map(({ symbol }) => (symbol ? relativesOf(model, symbol) : []));
    const ids = nodes.map(({ id }) => id);
    for (const list of relatives) for (const { id } of list) ids.push(id);
    this.#readUses(ids);

    nodes.forEach((node, at) => {
      const { id, symbol } = node;
      const groups = this.grouped(symbol ? (this.#uses.get(id) ?? []) : this.#importersOf(fileIdOf(id)));
      if (symbol) {
        const handlers = handlersUsing(model, symbol, this.#uses.get(id) ?? []);
        groups.push(...this.#constructionsBy(symbol), ...this.grouped(handlers));
        // A component's template and its framework run its members.
        const component = componentOf(model, symbol);
        if (component)
          groups.push(...this.grouped([{ source: component.id, line: symbol.line, relation: "implicit" }]));
      }
      for (const relative of relatives[at] ?? []) groups.push(...this.#usesThrough(relative));
      node.groups = groups;
    });
  }

  #readUses(ids: readonly number[]): void {
    const unread = ids.filter((id) => !this.#uses.has(id) && this.#uses.set(id, []));
    if (unread.length === 0) return;
    for (const use of this.model.occurrences.ofEach(unread, USE_ROLES)) {
      const link = asLink(use);
      this.#uses.get(use.symbol)?.push(link);
      if (use.via === "super") this.#throughSuper.add(link);
    }
  }

  #constructionsBy(symbol: SymbolRow): LinkGroup[] {
    const { model } = this;
    const { certain, overloaded, inheriting } = classesConstructedBy(model, symbol);
    if (certain.length + overloaded.length === 0) return [];
    const types = [...certain, ...overloaded, ...inheriting];
    const ids = types.map(({ id }) => id);
    return [
      ...this.grouped(model.occurrences.ofEach(ids, CALL_ROLES).map(asLink)),
      ...this.grouped(
        types
          .flatMap((type) => usesAsValue(model, type))
          .map(({ enclosing, line }): Link => ({ source: enclosing, line, relation: "implicit" })),
      ),
    ];
  }

  /** Many methods implement the same interface method, whose uses are therefore read only once. */
  #usesThrough({ id, relation, withSuper }: Relative): LinkGroup[] {
    const uses = this.#uses.get(id);
    if (!uses?.length) return [];
    return this.shared(`${id} ${relation} ${withSuper}`, () =>
      uses
        .filter((link) => withSuper || !this.#throughSuper.has(link))
        .map(({ source, line }) => ({ source, line, relation })),
    );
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
}

function asLink({ enclosing, line, role }: TracedOccurrence): Link {
  return {
    source: enclosing,
    line,
    relation: isCall(role) ? "calls" : role === "supertype" ? "extends" : "uses",
  };
}
