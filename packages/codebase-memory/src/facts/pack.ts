import { Hasher } from "../syntax/hasher.js";
import type { SyntaxTree } from "../syntax/tree.js";
import type { FactsBuilder, SiteDraft } from "./builder.js";
import type { Declaration, Expression, ExpressionId, FileFacts, Inside, Op, Signature } from "./model.js";
import { isCall } from "./occurrences.js";
import { lookUp, type NameUse } from "./scope.js";
import type { LineAndColumn, Site } from "./sites.js";
import { EXTERNAL, type Compound, type Draft, type Term } from "./terms.js";

interface Packed {
  surface: FileFacts;
  inside: Inside;
  sites: Site[];
  /** The names of local variables and parameters, in source order. */
  locals: LineAndColumn[];
}

const UNKNOWN_ID = 0;
const EXTERNAL_ID = 1;

/** A value that takes more steps than this to explain is left unknown. */
const MAX_DEPTH = 150;

/** These yield nothing known when their first operand is unknown. */
const NEEDS_SUBJECT = new Set<Op>([
  "call",
  "new",
  "specialize",
  "instance",
  "classOf",
  "value",
  "item",
  "parameter",
  "guard",
  "pick",
  "omit",
  "tagged",
  "notTagged",
  "key",
]);

/** These can name a symbol. The others only compute values. */
const NAMING_OPS = new Set<Op>([
  "declared",
  "free",
  "shared",
  "member",
  "keyword",
  "literalKey",
  "key",
  "import",
  "union",
  "first",
  "specialize",
  "overload",
  "classOf",
]);

/** These can give a local variable a function that has its name elsewhere, as a store's selector does. */
const PASSING_OPS = new Set<Op>(["call", "item"]);

/**
 * Turns what the readers collected into storable facts. Names are looked up, local variables are replaced by
 * what they hold, equal expressions are shared, and whatever no export and no site needs is dropped.
 */
export function packFacts(build: FactsBuilder, tree: SyntaxTree): Packed {
  const packer = new Packer();
  packer.term(build.module);
  packer.finishDeclarations();
  const { declarations, expressions } = packer;
  const surfaceSizes = { declarations: declarations.length, expressions: expressions.length };

  const sites = packer.sites(build.sites, build.locals, tree);
  packer.finishDeclarations();

  const inside = {
    declarations: declarations.splice(surfaceSizes.declarations),
    expressions: expressions.splice(surfaceSizes.expressions),
  };
  const { packageName, platforms } = build;
  // A translation need not keep the order of the file.
  const locals = build.locals
    .flatMap((position) => tree.placeAt(position) ?? [])
    .sort((a, b) => a.line - b.line || a.column - b.column);
  return { surface: { declarations, expressions, packageName, platforms }, inside, sites, locals };
}

class Packer {
  readonly declarations: Declaration[] = [];
  readonly expressions: Expression[] = [
    ["unknown", 0],
    ["external", 0],
  ];
  readonly #idsByHash = new Map<number, ExpressionId>();
  readonly #idsByTerm = new Map<Term, ExpressionId>();
  /** Each has its position in `declarations` from the moment that something refers to it. */
  readonly #drafts: Draft[] = [];
  #depth = 0;

  /** Adds to `locals` the position of each name that turns out to be a local variable's. */
  sites(drafts: readonly SiteDraft[], locals: number[], tree: SyntaxTree): Site[] {
    const sites: Site[] = [];
    for (const { role, target: written, position, enclosing } of drafts) {
      const target = written.op === "name" ? withoutNarrowing(written) : written;
      const isOfLocal = target.op === "name" && isLocal(target);
      if (isOfLocal) {
        locals.push(position);
        // A call of a local variable calls what it holds, but reading it again is no new use of that.
        if (!isCall(role) && role !== "supertype") continue;
      }

      const id = this.term(target);
      const expression = this.expressions[id];
      const op = expression?.[0] ?? "unknown";
      if (!NAMING_OPS.has(op) && !(isOfLocal && isCall(role) && PASSING_OPS.has(op))) continue;
      const place = tree.placeAt(position);
      if (place) sites.push({ role, target: id, enclosing, line: place.line, column: place.column });
    }
    return sites;
  }

  term(term: Term): ExpressionId {
    if (term.op === "unknown" || this.#depth > MAX_DEPTH) return UNKNOWN_ID;
    if (term === EXTERNAL) return EXTERNAL_ID;
    if (term.op === "declared") return this.#declared(term);

    let id = this.#idsByTerm.get(term);
    if (id === undefined) {
      // A variable can be assigned something made from itself.
      this.#idsByTerm.set(term, UNKNOWN_ID);
      this.#depth++;
      id = term.op === "name" ? this.#name(term) : this.#compound(term);
      this.#depth--;
      this.#idsByTerm.set(term, id);
    }
    return id;
  }

  /** Declarations refer to one another in cycles, so each gets its position first and its parts here. */
  finishDeclarations(): void {
    const { declarations } = this;
    for (let draft; (draft = this.#drafts.at(declarations.length));) declarations.push(this.#finish(draft));
  }

  #declared(draft: Draft): ExpressionId {
    draft.packedAs ??= this.expressions.push(["declared", this.#positionOf(draft)]) - 1;
    return draft.packedAs;
  }

  #name(use: NameUse): ExpressionId {
    const meanings = lookUp(use);
    if (meanings) return this.#choice("union", meanings);
    return use.otherwise ? this.term(use.otherwise) : this.#intern(["free", use.name]);
  }

  #compound({ op, label, operands }: Compound): ExpressionId {
    if (op === "union" || op === "first") return this.#choice(op, operands);
    const [subject] = operands;
    if (subject && NEEDS_SUBJECT.has(op) && this.term(subject) === UNKNOWN_ID) return UNKNOWN_ID;
    const expression: Expression = [op, label];
    for (const operand of operands) expression.push(this.term(operand));
    return this.#intern(expression);
  }

  #choice(op: "union" | "first", choices: readonly Term[]): ExpressionId {
    if (choices.length === 1 && choices[0]) return this.term(choices[0]);
    const ids = [...new Set(this.#terms(choices))].filter((id) => id !== UNKNOWN_ID);
    return ids.length > 1 ? this.#intern([op, 0, ...ids]) : (ids[0] ?? UNKNOWN_ID);
  }

  #terms(terms: readonly Term[]): ExpressionId[] {
    const ids: ExpressionId[] = [];
    for (const term of terms) ids.push(this.term(term));
    return ids;
  }

  #intern(expression: Expression): ExpressionId {
    // Keys are small integers, which cost no allocation. After a collision, the next key is tried.
    for (let key = hashOf(expression); ; key++) {
      const id = this.#idsByHash.get(key);
      if (id === undefined) {
        this.#idsByHash.set(key, this.expressions.length);
        return this.expressions.push(expression) - 1;
      }
      if (isSame(this.expressions[id], expression)) return id;
    }
  }

  #positionOf(draft: Draft): number {
    draft.packedAt ??= this.#drafts.push(draft) - 1;
    return draft.packedAt;
  }

  /** Every declaration has the same fields, which keeps this fast. JSON leaves out those that are undefined. */
  #finish(draft: Draft): Declaration {
    const { name, role, symbol, group, position, members, values, bases, typeParameters, signatures } = draft;
    return {
      name,
      role,
      symbol: symbol?.slot,
      group: group === name ? undefined : group,
      position,
      isStatic: draft.isStatic || undefined,
      isGetter: draft.isGetter || undefined,
      isDefault: draft.isDefault || undefined,
      isPrototype: draft.isPrototype || undefined,
      forwardsCalls: draft.forwardsCalls || undefined,
      linkage: draft.linkage,
      accesses: draft.accesses && { target: this.term(draft.accesses.target), role: draft.accesses.role },
      members: members.length > 0 ? members.map((member) => this.#positionOf(member)) : undefined,
      value: values.length > 0 ? this.#choice("union", values) : undefined,
      bases: bases.length > 0 ? this.#terms(bases) : undefined,
      typeParameters: typeParameters.length > 0 ? this.#terms(typeParameters) : undefined,
      signatures: signatures.length > 0 ? signatures.map((each) => this.#signature(each)) : undefined,
    };
  }

  #signature({
    typeParameters,
    parameters,
    keywords,
    returns,
    isGeneric,
    takesRest,
    optional,
    isExtension,
    receivers,
    labels,
    guards,
  }: Signature<Term>): Signature {
    return {
      typeParameters: this.#terms(typeParameters),
      parameters: this.#terms(parameters),
      keywords,
      returns: this.term(returns),
      isGeneric: isGeneric || undefined,
      takesRest: takesRest || undefined,
      optional: optional || undefined,
      isExtension: isExtension || undefined,
      receivers,
      labels,
      guards: guards && this.term(guards),
    };
  }
}

function hashOf(expression: Expression): number {
  const hasher = new Hasher();
  for (const part of expression) {
    if (typeof part === "number") hasher.number(part);
    else hasher.text(part);
  }
  return hasher.short >>> 3;
}

function isSame(a: Expression | undefined, b: Expression): boolean {
  return a?.length === b.length && a.every((part, position) => part === b[position]);
}

function canBeSymbol(term: Term): boolean {
  return term.op === "declared" && (term.symbol !== undefined || term.role === "alias");
}

/** A test such as `instanceof` changes what a constant is known to hold, but its name still means the constant. */
function withoutNarrowing(use: NameUse): NameUse {
  const meanings = use.scope.find(use.name)?.meanings;
  if (!meanings || meanings.length < 2 || !meanings.some(({ isNarrowing }) => isNarrowing)) return use;
  const plain = { ...use, ignoresNarrowing: true };
  return isLocal(plain) ? use : plain;
}

function isLocal(use: NameUse): boolean {
  return lookUp(use)?.some(canBeSymbol) === false;
}
