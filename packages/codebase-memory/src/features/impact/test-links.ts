import { CALL_ROLES } from "../../facts/occurrences.js";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { hasForeignSupertype, typesOwning } from "../../model/hierarchy.js";
import { cached } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, SymbolRow } from "../../model/model.js";
import { classConstructedBy, ownerOf } from "../../model/relatives.js";
import { testFilesOf } from "../../model/suites.js";
import { testsSetUpBy } from "../../model/test-setup.js";
import { textFile } from "../../model/text/text-file.js";
import { isCalledByDependency } from "../../model/usage/passed-on.js";
import { fixturesIn, textOf, usersOfFixture, wholeFile } from "./fixtures.js";
import { Handlers } from "./handlers.js";
import { callersOfCommand, launcherFinder } from "./launchers.js";
import type { GraphNode, LinkGroup } from "./link-group.js";
import { loadedBy } from "./loaded-code.js";
import { namesMock, usersOfManualMock } from "./mocks.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";
import type { Origin } from "./walk.js";

/** The start of a function that is written in place, whose calls wait until it is called. */
const FUNCTION = /=>|\b(function|func|lambda|class|fn)\b|\)\s*(:[^=;]+)?\{/;

const ONLY_COMPARES =
  /\b(except|rescue|instanceof|isinstance|issubclass|raises|assertRaises\w*|toThrow\w*|toBeInstanceOf)\b/;

/** Which of a node's links are weak: none, those by name that are no calls, all by name, or the implicit ones too. */
type Doubt = "none" | "not calls" | "names" | "all";

/** What may run a piece of code. A test that is missed costs more than a dependent that is, so this guesses more. */
export class TestLinks {
  /** By the index of each node. */
  readonly #known: (LinkGroup[] | undefined)[] = [];
  readonly #certain = new Map<GraphNode, LinkGroup[]>();
  readonly #ofOrigins = new WeakMap<Origin, LinkGroup[]>();
  readonly #ofShared = new Map<string, LinkGroup[]>();
  readonly #handlers: Handlers;
  readonly #launchersOf: (program: FileRow) => Link[];

  constructor(private readonly graph: ReverseGraph) {
    this.#handlers = new Handlers(graph);
    this.#launchersOf = launcherFinder(graph);
  }

  toOrigin(origin: Origin): readonly LinkGroup[] {
    return cached(this.#ofOrigins, origin, () =>
      this.#complete(origin.node, origin.groups, { isChanged: true }),
    );
  }

  to(node: GraphNode): readonly LinkGroup[] {
    // An array that is filled far beyond its end becomes a slow one.
    while (this.#known.length <= node.index) this.#known.push(undefined);
    return (this.#known[node.index] ??= this.#complete(node, this.graph.groupsTo(node)));
  }

  /** It may leave out the links that are not certain, which cost the most to find. */
  certainlyTo(node: GraphNode): readonly LinkGroup[] {
    const known = node.index < this.#known.length && this.#known[node.index];
    if (known) return known;
    return cached(this.#certain, node, () =>
      this.#complete(
        node,
        this.graph.groupsTo(node).filter(({ hasCertain }) => hasCertain),
        { onlyCertain: true },
      ),
    );
  }

  /** Reads in one batch what `to` needs for these nodes. */
  readUsers(nodes: readonly GraphNode[], onlyCertain: boolean): void {
    const unread = nodes.filter(({ index }) => !this.#known[index]);
    if (unread.length === 0) return;
    this.graph.readUsers(unread);
    if (!onlyCertain) this.graph.readCallsByName(unread.flatMap(({ symbol }) => symbol?.name ?? []));
  }

  #complete(
    node: GraphNode | undefined,
    traced: readonly LinkGroup[],
    { isChanged = false, onlyCertain = false } = {},
  ): LinkGroup[] {
    const groups = node
      ? traced.concat(this.#byConvention(node), onlyCertain ? [] : this.#guessed(node, traced))
      : traced;
    const complete = this.graph.requestsTo(node, groups, isChanged);
    if (!onlyCertain) complete.push(...this.#handlers.guessedRequestsTo(node));
    for (const group of groups) {
      const doubt = this.#doubtOf(node, group);
      const adapt = () => this.#adapt(node, group, doubt);
      complete.push(...(group.isShared ? cached(this.#ofShared, `${group.index} ${doubt}`, adapt) : adapt()));
    }
    if (!onlyCertain)
      for (const group of groups) complete.push(...this.#handlers.guessedRequestsAround(group));
    for (const group of traced) if (!group.isShared) complete.push(...this.#loadersAmong(group));
    return complete;
  }

  /** A group as a search for tests follows it. For a shared group, the result does not depend on the node. */
  #adapt(node: GraphNode | undefined, group: LinkGroup, doubt: Doubt): LinkGroup[] {
    const { graph } = this;
    const sources = graph.sourcesOf(group);
    const kept = group.links.filter((link, at) => {
      const source = sources[at];
      return (
        source && !this.#handlers.onlyRegisters(node, link, source) && !namesMock(graph.model, link, source)
      );
    });
    if (doubt === "none" && kept.length === sources.length) return [group];
    return graph.grouped(
      kept.map((link) => (isWeak(link, doubt) ? { ...link, isWeak: true } : link)),
      group.isShared,
    );
  }

  #doubtOf(node: GraphNode | undefined, { links, isShared }: LinkGroup): Doubt {
    const { model } = this.graph;
    const symbol = node?.symbol;
    // The links of a shared group all have the same relation.
    const has = (wanted: Link["relation"]) =>
      isShared ? links[0]?.relation === wanted : links.some(({ relation }) => relation === wanted);
    if (!symbol || (!has("name") && !has("implicit"))) return "none";
    if (node.conventions.describingMethods?.test(symbol.name)) return "all";
    if (!has("name")) return "none";
    if (isDependencyMember(model, symbol.name)) return "names";
    return symbol.kind === "function" || classConstructedBy(model, symbol) ? "not calls" : "none";
  }

  /** What surely runs a symbol without naming it: the loading of its package, or a test that asks for a fixture. */
  #byConvention(node: GraphNode): LinkGroup[] {
    const { id, file, symbol, conventions } = node;
    if (!file || !symbol) return [];
    if (conventions.linksOnlyImports && conventions.entryPoints?.test(symbol.qualifiedName))
      return this.#loadersOf(node, symbol.line);
    return file.isTest && conventions.fixtures
      ? this.graph.grouped(usersOfFixture(this.graph.model, file, id))
      : [];
  }

  #guessed(node: GraphNode, traced: readonly LinkGroup[]): LinkGroup[] {
    const { graph } = this;
    const { file, symbol, conventions } = node;
    if (!file) return [];
    // A file that is linked into a program is no script, and cannot be started by its name.
    if (!symbol) {
      const mayBeLaunched = traced.length === 0 && !conventions.linksOnlyImports;
      return [
        ...this.#loadersByConvention(file),
        ...graph.grouped(mayBeLaunched ? this.#launchersOf(file) : []),
      ];
    }

    // An override that calls it is no user: whatever calls that one would call this one.
    const isUnused = traced.every((group) =>
      graph
        .sourcesOf(group)
        .every(
          (source, at) => source.symbol?.name === symbol.name || group.links[at]?.relation === "overrides",
        ),
    );
    const own = this.#throughOwner(node, symbol, isUnused).concat(
      isUnused ? this.#handlers.requestsThrough(symbol) : [],
    );
    return graph
      .callsByName(symbol)
      .concat(
        graph.grouped(own),
        isUnused && !(conventions.fixtures && this.#isFixture(file, symbol))
          ? this.#loadersByConvention(file)
          : [],
      );
  }

  #isFixture(file: FileRow, { id }: SymbolRow): boolean {
    return file.isTest === 1 && fixturesIn(this.graph.model, file.id).some(({ symbol }) => symbol.id === id);
  }

  /** The tests for which a runner or a framework loads a file, and calls what it defines. */
  #loadersByConvention(file: FileRow): LinkGroup[] {
    const { model } = this.graph;
    return this.graph.shared(`convention ${file.id}`, () => [
      ...testsSetUpBy(model, file.path).map(wholeFile),
      ...usersOfManualMock(model, file),
      ...callersOfCommand(this.graph, file),
    ]);
  }

  /** What loads the files in which these links run as soon as they are loaded. */
  #loadersAmong(group: LinkGroup): LinkGroup[] {
    const loaders: LinkGroup[] = [];
    this.graph.sourcesOf(group).forEach((source, at) => {
      const link = group.links[at];
      if (link && this.#runsOnLoading(link, source)) loaders.push(...this.#loadersOf(source, link.line));
    });
    return loaders.length > 1 ? [...new Set(loaders)] : loaders;
  }

  /** Whether a link is a call that gives a module's variable its value, or that makes a definition. */
  #runsOnLoading({ line, relation }: Link, { symbol: user, conventions }: GraphNode): boolean {
    if (relation !== "calls" || !user || user.isLocal) return false;
    const { runsClassBodies, assignedField } = conventions;
    if (runsClassBodies && line < user.line) return true;
    const isStatic =
      user.name === user.qualifiedName
        ? user.kind === "constant" || user.kind === "variable"
        : runsClassBodies &&
          user.kind !== "method" &&
          user.kind !== "function" &&
          !assignedField?.test(user.signature);
    return Boolean(isStatic) && !FUNCTION.test(textOf(this.graph.model, user, user.line, line));
  }

  #loadersOf({ file, conventions }: GraphNode, line: number): LinkGroup[] {
    const { graph } = this;
    if (!file) return [];
    if (!conventions.linksOnlyImports)
      return graph.grouped([{ source: topLevelOf(file.id), line, relation: "calls" }]);
    return graph.shared(`loaders ${file.family} ${file.unit}`, () =>
      testFilesOf(graph.model)
        .filter((test) => loadedBy(graph.model, test)(file))
        .map((test) => ({ source: topLevelOf(test.id), line: 1, relation: "imports" })),
    );
  }

  /** A member may be run by whatever has its owner. */
  #throughOwner({ conventions }: GraphNode, symbol: SymbolRow, isUnused: boolean): Link[] {
    const { graph } = this;
    const { model } = graph;
    if (symbol.qualifiedName === symbol.name) return [];
    const owner = ownerOf(model, symbol) ?? typesOwning(model, symbol)[0];
    if (!owner) return [];

    if (classConstructedBy(model, symbol)) {
      // A class that is passed as a value, or named in a string, is constructed out of sight.
      const passed = model.occurrences
        .of(owner.id, ["read"])
        .filter(
          ({ enclosing, line, column }) => !this.#isOnlyNamed(enclosing, line, column + owner.name.length),
        );
      return passed.map(({ enclosing, line }): Link => ({
        source: enclosing,
        line,
        relation: "implicit",
      }));
    }
    const isTable = owner.kind === "constant" || owner.kind === "variable";
    const isRunFromOutside =
      symbol.kind === "method" &&
      (conventions.standardMethods?.test(symbol.name) ||
        (isUnused &&
          (symbol.isTest === 1 || hasForeignSupertype(model, owner) || isCalledByDependency(model, symbol))));
    // A base class reads the settings and fields that its subclasses declare.
    const isReadFromOutside =
      isUnused && symbol.kind === "property" && (symbol.isTest === 1 || hasForeignSupertype(model, owner));
    return isTable || isRunFromOutside || isReadFromOutside
      ? [{ source: owner.id, line: symbol.line, relation: "implicit" }]
      : [];
  }

  #isOnlyNamed(node: number, line: number, columnAfter: number): boolean {
    const text = textFile(this.graph.model, this.graph.fileOf(node)?.path ?? "").lineText(line);
    return /^(\.|::)(?!class\b|as_view\b)/.test(text.slice(columnAfter - 1)) || ONLY_COMPARES.test(text);
  }
}

function isWeak({ relation, isCall }: Link, doubt: Doubt): boolean {
  if (relation !== "name") return relation === "implicit" && doubt === "all";
  return doubt === "not calls" ? isCall === false : doubt !== "none";
}

/** A name such as `get` or `push`, on a value of unknown type, is most likely the dependency's again. */
const isDependencyMember = memoize((model, name: string) =>
  model.occurrences
    .untracedNamed(name, CALL_ROLES)
    .some(({ reason, hasReceiver }) => reason === "external" && hasReceiver),
);
