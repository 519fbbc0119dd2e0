import type { FactsBuilder } from "../../facts/builder.js";
import type { OccurrenceRole } from "../../facts/occurrences.js";
import { UNKNOWN, call, elementOf, first, member, valueOf, type Term } from "../../facts/terms.js";
import { namesIn, readSnippet, type Chain, type Pattern, type Scan, type Span } from "./template.js";

/** The member under which a component keeps the type of its props. */
export const PROPS = "_props_";

/** A template uses the value of a Vue `ref` without writing `.value`. */
const unwrapped = (value: Term) => first(valueOf(member(value, "_unwrapped_")), value);

interface Variable {
  value: Term;
  from: number;
  until: number;
  /** A loop's variable is not seen by the code of its own collection. */
  collection: Span | undefined;
}

const isWithin = (position: number, span: Span | undefined) =>
  span !== undefined && span.start <= position && position < span.start + span.text.length;

/** Records the names that a template declares and uses. */
export class TemplateReader {
  readonly #variables = new Map<string, Variable[]>();

  /** `meaning` gives what a name stands for if the template does not declare it. */
  constructor(
    private readonly build: FactsBuilder,
    private readonly meaning: (name: string) => Term,
  ) {}

  read({ snippets, patterns, props }: Scan): void {
    // Outer patterns come first, so that an inner loop can use their variables and hide them.
    for (const pattern of patterns.toSorted((a, b) => a.start - b.start)) this.#declare(pattern);
    for (const snippet of snippets) {
      const { chains, parameters } = readSnippet(snippet);
      for (const pattern of parameters) this.#declare(pattern);
      for (const chain of chains)
        this.#follow(chain, (role, target, at) => this.build.useAt(role, target, at));
    }
    for (const { tag, name, start } of props)
      this.build.useAt("write", member(member(this.meaning(tag), PROPS), name), start);
  }

  /** Returns what the chain stands for, and calls `use` for each name in it that may be a symbol's. */
  #follow(
    { names, role, isMember }: Chain,
    use?: (role: OccurrenceRole, target: Term, at: number) => void,
  ): Term {
    let value: Term = UNKNOWN;
    for (const [position, name] of names.entries()) {
      const variable = position === 0 && !isMember ? this.#variableAt(name) : undefined;
      if (variable) {
        if (use) this.build.locals.push(name.start);
        value = variable.value;
        continue;
      }
      const target: Term = position === 0 && !isMember ? this.meaning(name.text) : member(value, name.text);
      const isLast = position === names.length - 1;
      use?.(isLast || role === "close" ? role : name.isCalled ? "call" : "read", target, name.start);
      value = name.isCalled ? call(target) : position === 0 ? unwrapped(target) : target;
    }
    return value;
  }

  #variableAt({ text, start }: Span): Variable | undefined {
    return this.#variables
      .get(text)
      ?.findLast(
        ({ from, until, collection }) => from <= start && start < until && !isWithin(start, collection),
      );
  }

  #declare(pattern: Pattern): void {
    const { text, start, from, until, holds } = pattern;
    const collection = pattern.collection ?? pattern.source;
    const whole = holds ?? this.#valueOf(collection);
    const element = pattern.collection ? elementOf(whole) : whole;

    for (const name of namesIn(pattern)) {
      const before = text.slice(0, name.start - start).trimEnd();
      const isKey = /^\s*:/.test(text.slice(name.start - start + name.text.length));
      const depth = before.split("{").length - before.split("}").length;
      // A default value and a parameter's type declare nothing.
      if (/[=.'"]$/.test(before) && !before.endsWith("...")) continue;
      if (depth === 0 && /:[^,]*$/.test(before)) continue;

      let value: Term = /^\s*\(?$/.test(before) ? element : UNKNOWN;
      if (depth > 0 && /[{,]$/.test(before)) {
        const owner = /^[\s(]*\{[^{}[]*$/.test(before) ? element : UNKNOWN;
        value = this.build.useAt("read", member(owner, name.text), name.start);
        if (isKey) continue;
      }
      this.build.locals.push(name.start);
      const variable = { value, from, until, collection };
      if (!this.#variables.get(name.text)?.push(variable)) this.#variables.set(name.text, [variable]);
    }
  }

  /** Only code that is a chain of names has a known type. */
  #valueOf(code: Span | undefined): Term {
    if (!code || /[^\p{L}\d_$.?!]/u.test(code.text.trim().replaceAll("()", ""))) return UNKNOWN;
    return this.#follow({ names: namesIn(code), role: "read", isMember: false });
  }
}
