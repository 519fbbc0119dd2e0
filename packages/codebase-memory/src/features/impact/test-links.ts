import { CALL_ROLES } from "../../facts/occurrences.js";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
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
import { loads } from "./loaded-code.js";
import { namesMock, usersOfManualMock } from "./mocks.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";
import type { Origin } from "./walk.js";

/** The start of a function that is written in place, whose calls wait until it is called. */
const FUNCTION = /=>|\b(function|func|lambda|class|fn)\b|\)\s*(:[^=;]+)?\{/;

const ONLY_COMPARES =
  /\b(except|rescue|instanceof|isinstance|issubclass|raises|assertRaises\w*|toThrow\w*|toBeInstanceOf)\b/;

export interface TestLink extends Link {
  /** Most such links are wrong, so they count only for code that no other test reaches. */
  isWeak?: boolean;
}

/** What may run a piece of code. A test that is missed costs more than a dependent that is, so this guesses more. */
export class TestLinks {
  readonly #known = new Map<number, TestLink[]>();
  readonly #ofOrigins = new WeakMap<Origin, TestLink[]>();
  readonly #ofFiles = new Map<number, Link[]>();
  readonly #handlers: Handlers;
  readonly #launchersOf: (program: FileRow) => Link[];

  constructor(private readonly graph: ReverseGraph) {
    this.#handlers = new Handlers(graph);
    this.#launchersOf = launcherFinder(graph);
  }

  toOrigin(origin: Origin): TestLink[] {
    return cached(this.#ofOrigins, origin, () => this.#complete(origin.node, origin.links, true));
  }

  to(node: number): TestLink[] {
    return cached(this.#known, node, () => this.#complete(node, this.graph.linksTo(node), false));
  }

  #complete(node: number | undefined, traced: readonly Link[], isChanged: boolean): TestLink[] {
    const links = [...traced, ...(node === undefined ? [] : this.#untraced(node, traced))];
    return [
      ...links
        .filter((link) => !this.#handlers.onlyRegisters(node, link) && !namesMock(this.graph, link))
        .map((link) => this.#weighed(node, link)),
      ...traced.flatMap((link) => (this.#runsOnLoading(link) ? this.#loadersOf(link) : [])),
      ...this.graph.requestsTo(node, links, { isChanged }),
      ...this.#handlers.guessedRequests(node, links),
    ];
  }

  #weighed(node: number | undefined, link: Link): TestLink {
    const { model } = this.graph;
    const symbol = node === undefined ? undefined : this.graph.symbol(node);
    if (!symbol || (link.relation !== "name" && link.relation !== "implicit")) return link;
    const describes = conventionsOf(symbol).describingMethods?.test(symbol.name) ?? false;
    if (link.relation === "implicit") return { ...link, isWeak: describes };
    const isNoCall =
      link.isCall === false &&
      (symbol.kind === "function" || classConstructedBy(model, symbol) !== undefined);
    return { ...link, isWeak: describes || isNoCall || isDependencyMember(model, symbol.name) };
  }

  #untraced(node: number, traced: readonly Link[]): Link[] {
    const { graph } = this;
    const { model } = graph;
    const [file, symbol] = [graph.fileOf(node), graph.symbol(node)];
    if (!file) return [];
    if (!symbol)
      return [...this.#loadersByConvention(file), ...(traced.length === 0 ? this.#launchersOf(file) : [])];

    const { linksOnlyImports, entryPoints } = conventionsOf(file);
    const isInitializer = linksOnlyImports && entryPoints?.test(symbol.qualifiedName);
    // An override that calls it is no user: whatever calls that one would call this one.
    const isUnused = traced.every(
      ({ source, relation }) => relation === "overrides" || graph.symbol(source)?.name === symbol.name,
    );
    return [
      ...graph.callsByName(symbol),
      ...(isInitializer ? this.#loadersOf({ source: node, line: symbol.line }) : []),
      ...(isUnused ? this.#handlers.requestsThrough(symbol) : []),
      ...this.#throughOwner(symbol, isUnused),
      ...(file.isTest ? usersOfFixture(model, file, node) : []),
      ...(isUnused && !this.#isFixture(file, symbol) ? this.#loadersByConvention(file) : []),
    ];
  }

  #isFixture(file: FileRow, { id }: SymbolRow): boolean {
    return file.isTest === 1 && fixturesIn(this.graph.model, file.id).some(({ symbol }) => symbol.id === id);
  }

  /** The tests for which a runner or a framework loads a file, and calls what it defines. */
  #loadersByConvention(file: FileRow): Link[] {
    const { model } = this.graph;
    return cached(this.#ofFiles, file.id, () => [
      ...testsSetUpBy(model, file.path).map(wholeFile),
      ...usersOfManualMock(model, file),
      ...callersOfCommand(this.graph, file),
    ]);
  }

  /** Whether a link is a call that gives a module's variable its value, or that makes a definition. */
  #runsOnLoading({ source, line, relation }: Link): boolean {
    const user = relation === "calls" ? this.graph.symbol(source) : undefined;
    if (!user || user.isLocal) return false;
    const { runsClassBodies, assignedField } = conventionsOf(user);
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

  #loadersOf({ source, line }: Pick<Link, "source" | "line">): Link[] {
    const { model } = this.graph;
    const file = this.graph.fileOf(source);
    if (!file) return [];
    if (!conventionsOf(file).linksOnlyImports)
      return [{ source: topLevelOf(file.id), line, relation: "calls" }];
    return testFilesOf(model)
      .filter((test) => loads(model, test, file))
      .map((test) => ({ ...wholeFile(test), relation: "imports" }));
  }

  /** A member may be run by whatever has its owner. */
  #throughOwner(symbol: SymbolRow, isUnused: boolean): Link[] {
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
      (conventionsOf(symbol).standardMethods?.test(symbol.name) ||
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

/** A name such as `get` or `push`, on a value of unknown type, is most likely the dependency's again. */
const isDependencyMember = memoize((model, name: string) =>
  model.occurrences
    .untracedNamed(name, CALL_ROLES)
    .some(({ reason, hasReceiver }) => reason === "external" && hasReceiver),
);
