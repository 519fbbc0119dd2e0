import type { SyntaxTree } from "../syntax/tree.js";
import type { FactsBuilder, SiteDraft } from "./builder.js";
import type { Declaration, Expression, ExpressionId, FileFacts, Op, Signature, Site } from "./model.js";
import { lookUp, type NameUse } from "./scope.js";
import type { Compound, Draft, Term } from "./terms.js";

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
]);

/** These can name a symbol; the others only compute values. */
const NAMING_OPS = new Set<Op>(["declared", "free", "member", "import", "union", "first", "specialize"]);

/**
 * Turns what the readers collected into storable facts. Names are looked up, local variables dissolve into
 * what they hold, equal expressions are shared, and whatever no export and no site needs is dropped.
 */
export function packFacts(build: FactsBuilder, tree: SyntaxTree): FileFacts {
  const packer = new Packer();
  packer.term(build.module);
  packer.finishDeclarations();
  const surfaceSize = packer.declarations.length;

  const sites = packer.sites(build.sites, tree);
  packer.finishDeclarations();

  const { declarations, expressions } = packer;
  const { packageName, platforms } = build;
  return { declarations, surfaceSize, expressions, sites, packageName, platforms };
}

class Packer {
  readonly declarations: Declaration[] = [];
  readonly expressions: Expression[] = [
    ["unknown", 0],
    ["external", 0],
  ];
  readonly #idsByContent = new Map<string, ExpressionId>();
  readonly #idsByTerm = new Map<Term, ExpressionId>();
  readonly #positions = new Map<Draft, number>();
  #unfinished: [Draft, Declaration][] = [];
  #depth = 0;

  sites(drafts: readonly SiteDraft[], tree: SyntaxTree): Site[] {
    const sites: Site[] = [];
    const referenced = new Set<number>();
    for (const { kind, target, position, source } of drafts) {
      // Reading a local variable again is no new use of what it holds.
      if (kind === "reference" && target.op === "name" && isLocal(target)) continue;

      const id = this.term(target);
      const [op, , subject] = this.expressions[id] ?? ["unknown", 0];
      if (!NAMING_OPS.has(op)) continue;
      if (kind === "reference") {
        const key = source * 2 ** 24 + id;
        if (subject === UNKNOWN_ID || subject === EXTERNAL_ID || referenced.has(key)) continue;
        referenced.add(key);
      }
      sites.push([kind, id, tree.lineAt(position), source]);
    }
    return sites;
  }

  term(term: Term): ExpressionId {
    if (term.op === "unknown" || this.#depth > MAX_DEPTH) return UNKNOWN_ID;
    if (term.op === "external") return EXTERNAL_ID;
    if (term.op === "declared") return this.#intern(["declared", this.#positionOf(term)]);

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

  /** Declarations refer to one another in circles, so each gets its position first and its parts here. */
  finishDeclarations(): void {
    while (this.#unfinished.length > 0) {
      const batch = this.#unfinished;
      this.#unfinished = [];
      for (const [draft, declaration] of batch) this.#finish(draft, declaration);
    }
  }

  #name(use: NameUse): ExpressionId {
    const meanings = lookUp(use);
    return meanings ? this.#choice("union", meanings) : this.#intern(["free", use.name]);
  }

  #compound({ op, label, operands }: Compound): ExpressionId {
    if (op === "union" || op === "first") return this.#choice(op, operands);
    const [subject] = operands;
    if (subject && NEEDS_SUBJECT.has(op) && this.term(subject) === UNKNOWN_ID) return UNKNOWN_ID;
    return this.#intern([op, label, ...this.#terms(operands)]);
  }

  #choice(op: "union" | "first", choices: readonly Term[]): ExpressionId {
    if (choices.length === 1 && choices[0]) return this.term(choices[0]);
    const ids = [...new Set(this.#terms(choices))].filter((id) => id !== UNKNOWN_ID);
    return ids.length > 1 ? this.#intern([op, 0, ...ids]) : (ids[0] ?? UNKNOWN_ID);
  }

  #terms(terms: readonly Term[]): ExpressionId[] {
    return terms.map((term) => this.term(term));
  }

  #intern(expression: Expression): ExpressionId {
    const key = expression.join(" ");
    let id = this.#idsByContent.get(key);
    if (id === undefined) {
      id = this.expressions.push(expression) - 1;
      this.#idsByContent.set(key, id);
    }
    return id;
  }

  #positionOf(draft: Draft): number {
    let position = this.#positions.get(draft);
    if (position === undefined) {
      const declaration: Declaration = { name: draft.name, role: draft.role };
      position = this.declarations.push(declaration) - 1;
      this.#positions.set(draft, position);
      this.#unfinished.push([draft, declaration]);
    }
    return position;
  }

  #finish(draft: Draft, declaration: Declaration): void {
    const { symbol, group, members, values, bases, typeParameters, signatures } = draft;
    if (symbol) declaration.symbol = symbol.slot;
    if (group !== draft.name) declaration.group = group;
    if (draft.position !== undefined) declaration.position = draft.position;
    if (draft.isStatic) declaration.isStatic = true;
    if (draft.isGetter) declaration.isGetter = true;
    if (members.length > 0) declaration.members = members.map((member) => this.#positionOf(member));
    if (values.length > 0) declaration.value = this.#choice("union", values);
    if (bases.length > 0) declaration.bases = this.#terms(bases);
    if (typeParameters.length > 0) declaration.typeParameters = this.#terms(typeParameters);
    if (signatures.length > 0) declaration.signatures = signatures.map((each) => this.#signature(each));
  }

  #signature({
    typeParameters,
    parameters,
    returns,
    isGeneric,
    takesRest,
    guards,
  }: Signature<Term>): Signature {
    return {
      typeParameters: this.#terms(typeParameters),
      parameters: this.#terms(parameters),
      returns: this.term(returns),
      isGeneric: isGeneric || undefined,
      takesRest: takesRest || undefined,
      guards: guards && this.term(guards),
    };
  }
}

function isLocal(use: NameUse): boolean {
  const canBeSymbol = (term: Term) =>
    term.op === "declared" && (term.symbol !== undefined || term.role === "alias");
  return lookUp(use)?.some(canBeSymbol) === false;
}
