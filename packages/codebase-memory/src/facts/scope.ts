import type { Draft, Term } from "./terms.js";

/** Some languages let a type and a value share a name. */
export type Space = "value" | "type" | "both";

/** A name as it is used at one place. It is looked up after the whole file is read, which gives hoisting. */
export interface NameUse {
  op: "name";
  name: string;
  space: Space;
  scope: Scope;
  position: number;
  ignoresNarrowing?: boolean;
  /** What it means if the file does not bind it. By default, the same name is looked up outside the file. */
  otherwise?: Term;
}

/** One thing that a name is bound to. */
export interface Meaning {
  term: Term;
  space: Space;
  /** The position from which the name has this meaning. */
  from: number;
  /** Until this position, it replaces every earlier meaning of the name. */
  certainUntil: number;
  /** It comes from a test such as `instanceof`, and holds only while it is certain. */
  isNarrowing?: boolean;
  /** Code before `from` never sees it, even inside a function that runs later. */
  isStrictlyOrdered?: boolean;
}

export interface Binding {
  meanings: Meaning[];
  /** It has a declared type, so assignments to it are ignored. */
  isTyped: boolean;
  /** The declaration that collects what is assigned, for a variable that others can reach. */
  variable?: Draft;
}

/** A long function can assign a name many times, and only this many of the nearest assignments are used. */
const MAX_MEANINGS = 8;

export class Scope {
  readonly #bindings = new Map<string, Binding>();

  /** Code in a class's scope sees its names, but the functions within do not. */
  constructor(
    readonly kind: "module" | "function" | "class" | "block",
    readonly parent?: Scope,
  ) {}

  own(name: string): Binding | undefined {
    return this.#bindings.get(name);
  }

  /** The nearest binding made so far. */
  find(name: string): Binding | undefined {
    return this.#bindings.get(name) ?? this.parent?.find(name);
  }

  binding(name: string): Binding {
    let binding = this.#bindings.get(name);
    if (!binding) this.#bindings.set(name, (binding = { meanings: [], isTyped: false }));
    return binding;
  }

  /** Makes `name` in this scope the same variable as one in an outer scope. */
  share(name: string, binding: Binding): void {
    this.#bindings.set(name, binding);
  }

  /** Binds a name throughout this scope, beside whatever else it means here. */
  bind(name: string, term: Term, space: Space = "value"): Binding {
    const binding = this.binding(name);
    binding.meanings.push({ term, space, from: -1, certainUntil: -1 });
    return binding;
  }

  /** The scope of the function or module that this block belongs to. */
  get outermostBlock(): Scope {
    return this.kind === "block" && this.parent ? this.parent.outermostBlock : this;
  }
}

/** What a name can mean where it is used, or `undefined` if the file does not bind it. */
export function lookUp(use: NameUse): Term[] | undefined {
  const { name, space, scope: start } = use;
  // A function's body runs at some later time, when any assignment outside it may have happened.
  let runsLater = false;

  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    const binding = scope.kind === "class" && runsLater ? undefined : scope.own(name);
    if (binding) {
      const reaching = reachingAt(binding.meanings, use, runsLater);
      if (reaching.length > 0) return reaching;
      // The name is used before it is bound. A type may be declared later, and a loop may repeat after an assignment.
      const first = binding.meanings.find((meaning) => overlaps(meaning.space, space));
      const looksAhead =
        space === "type" ? scope.kind !== "class" : first?.space === "both" && scope.kind === "function";
      if (first && looksAhead) return reachingAt(binding.meanings, use, true);
    }
    runsLater ||= scope.kind === "function";
  }
  return undefined;
}

function overlaps(a: Space, b: Space): boolean {
  return a === b || a === "both" || b === "both";
}

function reachingAt(meanings: readonly Meaning[], use: NameUse, inAnyOrder: boolean): Term[] {
  const { space, position } = use;
  const terms: Term[] = [];
  for (let at = meanings.length - 1; at >= 0 && terms.length < MAX_MEANINGS; at--) {
    const meaning = meanings[at];
    if (!meaning || !overlaps(meaning.space, space)) continue;
    if (meaning.isNarrowing && use.ignoresNarrowing) continue;
    const hasBegun = meaning.from <= position;
    const isCertain = hasBegun && position < meaning.certainUntil;

    if (meaning.isNarrowing ? isCertain : hasBegun || (inAnyOrder && !meaning.isStrictlyOrdered))
      terms.push(meaning.term);
    if (isCertain && (meaning.isNarrowing || !inAnyOrder)) break;
    // It holds to the end of the file, so code that runs later finds nothing older.
    if (inAnyOrder && !meaning.isNarrowing && !meaning.isStrictlyOrdered && meaning.certainUntil === Infinity)
      break;
  }
  return terms.reverse();
}
