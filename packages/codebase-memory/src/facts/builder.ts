import { redact } from "@amk/core/redact";
import { shortHash } from "../syntax/hasher.js";
import { NAMED, SyntaxNode } from "../syntax/tree.js";
import type { Import, Role } from "./model.js";
import { startOfName } from "./name-positions.js";
import type { OccurrenceRole } from "./occurrences.js";
import { Scope, type NameUse, type Space } from "./scope.js";
import { SLOTS_PER_FILE } from "./symbol-ids.js";
import type { SymbolKind } from "./symbol-kinds.js";
import { Draft, UNKNOWN, imported, type SymbolDraft, type Term } from "./terms.js";

/**
 * Reads one type of node and its descendants. The reader of an expression or a type returns what it stands for.
 * `expected` is the type that the surrounding code gives it, which types a callback's parameters and a literal's keys.
 */
export type Reader = (node: SyntaxNode, build: FactsBuilder, expected: Term) => Term | void;
export type Readers = Record<string, Reader>;

export interface SiteDraft {
  role: OccurrenceRole;
  target: Term;
  /** Where the name starts. */
  position: number;
  /** The slot of the symbol around it. */
  enclosing: number;
}

/** The values that a function's body has returned and yielded so far. */
export interface FunctionBody {
  returns: Term[];
  yields: Term[];
  expectedReturn: Term;
}

export interface SymbolOptions {
  /** The definition itself. */
  node: SyntaxNode;
  nameNode?: SyntaxNode;
  /** The signature stops where this starts. By default it stops at the node's end. */
  body?: SyntaxNode;
  /** The nodes that the symbol is made of. By default, only `node`. */
  extent?: SyntaxNode[];
  /** The start of its qualified name. By default, the name of the symbol around it. */
  qualifier?: string;
  isExported: boolean;
}

/** Collects one file's facts while a language's readers walk its tree. */
export class FactsBuilder {
  readonly module = new Draft("", "module", "");
  readonly moduleScope = new Scope("module");
  readonly symbols: SymbolDraft[] = [];
  readonly sites: SiteDraft[] = [];
  /** Where the names of local variables and parameters start, at their declarations and assignments. */
  readonly locals: number[] = [];
  readonly imports = new Map<string, Import>();
  /** Top-level names that are exported apart from their declarations. */
  readonly exportedNames = new Set<string>();
  readonly sharedNames = new Set<string>();
  packageName?: string;
  platforms?: number;
  /** The file can be run as a program. */
  isEntryPoint = false;

  scope = this.moduleScope;
  /** The innermost declaration being read. */
  container = this.module;
  /** The innermost symbol being read, even if it only holds data. */
  owner: SymbolDraft | undefined;
  body: FunctionBody | undefined;
  /** Where the innermost block ends. An assignment is sure to hold only until there. */
  blockEnd = Infinity;

  #symbol: SymbolDraft | undefined;
  readonly #slots = new Set([0]);
  readonly #namesakes = new Map<string, number>();

  /** `readers` is indexed by the grammar's type numbers. */
  constructor(
    readonly path: string,
    private readonly readers: readonly (Reader | undefined)[],
    private readonly assignedEnds: ReadonlySet<number>,
  ) {}

  read(node: SyntaxNode | undefined, expected: Term = UNKNOWN): Term {
    if (!node) return UNKNOWN;
    const reader = this.readers[node.tree.types[node.index] ?? 0];
    return (reader ? reader(node, this, expected) : this.readInside(node)) ?? UNKNOWN;
  }

  readAll(nodes: readonly SyntaxNode[] | undefined): Term[] {
    return nodes?.map((node) => this.read(node)) ?? [];
  }

  /** Reads each descendant of a node that has a reader. */
  readInside(node: SyntaxNode | undefined): undefined {
    if (!node) return;
    const { tree } = node;
    for (let at = node.index + 1, end = tree.after(node.index); at < end;) {
      const reader = this.readers[tree.types[at] ?? 0];
      if (reader && tree.flagsAt(at) === NAMED) {
        reader(new SyntaxNode(tree, at), this, UNKNOWN);
        at = tree.after(at);
      } else at++;
    }
  }

  name(node: SyntaxNode, space: Space = "value", name = node.text): NameUse {
    return { op: "name", name, space, scope: this.scope, position: node.start };
  }

  /** Records that the code being read uses `target` at `node`. Returns `target`. */
  use(role: OccurrenceRole, target: Term, node: SyntaxNode): Term {
    const isAssigned = role === "read" && this.assignedEnds.has(node.end);
    return this.useAt(isAssigned ? "write" : role, target, startOfName(node));
  }

  /** Like `use`, for a name that has no node of its own. */
  useAt(role: OccurrenceRole, target: Term, position: number): Term {
    this.sites.push({ role, target, position, enclosing: this.#symbol?.slot ?? 0 });
    return target;
  }

  /**
   * Records that the name at `node` declares or assigns a local variable, a parameter or a label, and so means no
   * symbol. Reads need no such call. A name that is also a use, as in `const { size } = box`, keeps its occurrence.
   */
  local(node: SyntaxNode | undefined): void {
    if (node) this.locals.push(node.start);
  }

  import(rawSpecifier: string, node: SyntaxNode, { isTentative = false } = {}): Term {
    // A specifier can be a URL, and a URL can hold a password.
    const specifier = rawSpecifier.includes("://") ? redact(rawSpecifier) : rawSpecifier;
    const known = this.imports.get(specifier);
    if (!known || (known.isTentative && !isTentative)) {
      this.imports.set(specifier, { specifier, line: node.line, isTentative });
    }
    return imported(specifier);
  }

  /** Creates a declaration that is not yet bound to its name, and is not yet a member of anything. */
  declare(name: string, role: Role, value?: Term): Draft {
    const draft = new Draft(
      name,
      role,
      this.container === this.module ? name || "(top)" : this.container.group,
    );
    if (value) draft.values.push(value);
    return draft;
  }

  /** Puts a declaration at the top of the file, where the resolver finds it by name without an import. */
  share(draft: Draft): Draft {
    this.sharedNames.add(draft.name);
    return this.module.add(draft);
  }

  /** Makes a declaration one that users can look up. */
  publish(draft: Draft, kind: SymbolKind, options: SymbolOptions, name = draft.name): SymbolDraft {
    const { node, nameNode, body, extent = [node] } = options;
    const { qualifier = this.#symbol?.innerQualifier ?? this.#symbol?.qualifiedName } = options;
    const qualifiedName = qualifier ? `${qualifier}.${name}` : name;
    const isLocal = this.body !== undefined;
    draft.symbol = {
      name,
      qualifiedName,
      kind,
      slot: this.#claimSlot(qualifiedName),
      extent,
      nameNodes: nameNode ? [nameNode] : [],
      header: { node, start: node.start, end: body?.start ?? node.end },
      isExported: options.isExported && !isLocal,
      isLocal,
    };
    this.symbols.push(draft.symbol);
    return draft.symbol;
  }

  /**
   * Makes a symbol of a function that a local variable names. Stored anchors name the symbols inside it after the
   * declared function around it, so it adds no qualifier to them.
   */
  publishClosure(draft: Draft, options: Omit<SymbolOptions, "isExported">, name = draft.name): void {
    const symbol = this.publish(draft, "function", { ...options, isExported: false }, name);
    symbol.innerQualifier = symbol.qualifiedName.slice(0, -name.length - 1);
  }

  /** Reads the inside of a declaration: what is declared or used there belongs to it. */
  within<Result>(draft: Draft, read: () => Result): Result {
    const { container, owner } = this;
    const symbol = this.#symbol;
    this.container = draft;
    this.owner = draft.symbol ?? owner;
    if (draft.symbol && !draft.symbol.isData) this.#symbol = draft.symbol;
    const result = read();
    this.container = container;
    this.owner = owner;
    this.#symbol = symbol;
    return result;
  }

  inScope<Result>(kind: Scope["kind"], read: () => Result): Result {
    const { scope } = this;
    this.scope = new Scope(kind, scope);
    const result = read();
    this.scope = scope;
    return result;
  }

  inBlock(block: SyntaxNode, read: () => void): void {
    const { blockEnd } = this;
    this.blockEnd = block.end;
    read();
    this.blockEnd = blockEnd;
  }

  /** Reads a function's body, and returns the values that it returns and yields. */
  inBody(expectedReturn: Term, read: (body: FunctionBody) => void): FunctionBody {
    const outer = this.body;
    const body: FunctionBody = { returns: [], yields: [], expectedReturn };
    this.body = body;
    read(body);
    this.body = outer;
    return body;
  }

  /** Records that a test has shown a variable to hold `term` between two positions. */
  narrow(name: string, term: Term, from: number, until: number): void {
    this.scope
      .find(name)
      ?.meanings.push({ term, space: "value", from, certainUntil: until, isNarrowing: true });
  }

  /** Slots come from names rather than positions, so that occurrences in other files outlive an edit here. */
  #claimSlot(qualifiedName: string): number {
    const namesakes = this.#namesakes.get(qualifiedName) ?? 0;
    this.#namesakes.set(qualifiedName, namesakes + 1);
    const hash = shortHash(namesakes === 0 ? qualifiedName : `${qualifiedName}#${namesakes}`);
    let slot = hash & (SLOTS_PER_FILE - 1);
    while (this.#slots.has(slot)) slot = (slot + 1) % SLOTS_PER_FILE;
    this.#slots.add(slot);
    return slot;
  }
}
