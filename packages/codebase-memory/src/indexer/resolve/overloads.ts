import { PROTOCOL, type Signature } from "../../facts/model.js";
import type { Evaluator } from "./evaluator.js";
import { areDistinctOverloads } from "./headers.js";
import {
  EXTERNAL,
  NOTHING,
  isForeign,
  isOfFramework,
  type Declared,
  type Lazy,
  type Value,
  type Values,
} from "./values.js";

/** How well an argument suits a parameter. The overload with the highest sum is taken. */
const FIT = { exact: 8, converts: 5, unknown: 4, plausible: 3, anything: 2, doubtful: 1, wrong: -100 };

const RECEIVER_FIT = { known: FIT.converts, unnamed: FIT.unknown };

/** Each of these numeric types converts to those after it. */
const NUMBERS = ["byte", "short", "char", "int", "long", "float", "double"];
/** No other type converts to one of these. */
const SCALARS = new Set([...NUMBERS, "boolean", "string"]);

/** Chooses among functions of one name by the number and the types of a call's arguments. */
export class Overloads {
  constructor(private readonly evaluator: Evaluator) {}

  /** The first of equally good candidates wins, so an override must come before what it overrides. */
  choose(candidates: Values, args: readonly Lazy[]): Values {
    const others = candidates.filter((each) => each.kind === "declared" && !each.declaration.signatures);
    if (others.length > 0) return others.filter((each) => this.#isCallable(each));

    const mayBeExternal = candidates.some(({ kind }) => kind === "external");
    const fitting = candidates.flatMap((candidate) => {
      const signature = candidate.kind === "declared" ? candidate.declaration.signatures?.[0] : undefined;
      return candidate.kind === "declared" && signature && takes(signature, args.length)
        ? [{ candidate, signature }]
        : [];
    });
    const possible = fitting.filter(({ candidate, signature }) => this.#applies(candidate, signature, args));
    if (possible.length === 1 && !mayBeExternal) return possible.map(({ candidate }) => candidate);

    const [best, ...rest] = possible
      .map((each) => ({ ...each, score: this.#score(each.candidate, each.signature, args) }))
      .sort((a, b) => b.score - a.score);
    // A tie has two outcomes. C++ overloads are known by their linkage, even across headers, and a tie among them
    // resolves to nothing. Other languages have no linkage: overloads there stand in one file, and the first is a guess.
    const tied = rest.filter(({ score }) => score === best?.score);
    if (
      best &&
      tied.some(({ candidate }) => areDistinctOverloads(candidate.declaration, best.candidate.declaration))
    )
      return NOTHING;
    // If no known overload accepts the arguments, the call is of an overload outside the project.
    if (mayBeExternal && (!best || best.score < 0)) return EXTERNAL;
    if (!best) return NOTHING;
    const isGuess = tied.some((other) => areOverloadsInOneFile(best, other));
    return [isGuess ? { ...best.candidate, isGuess } : best.candidate];
  }

  /** Whether it is a class, or a variable that may hold a function. */
  #isCallable(named: Value): boolean {
    const held = this.evaluator.force([named]);
    const mayRun = (value: Value) =>
      value.kind === "instance"
        ? this.evaluator.calls.functions(value, PROTOCOL.call).length > 0
        : !isScalar(value);
    return held.length === 0 || held.some(mayRun);
  }

  /** An extension shares its name with any number of methods, so its receiver must be known to suit. */
  #applies(candidate: Declared, signature: Signature, args: readonly Lazy[]): boolean {
    if (!signature.isExtension) return true;
    const wanted = this.evaluator.read(candidate.file, signature.parameters[0], candidate.bindings);
    const given = args[0]?.() ?? NOTHING;
    if (wanted.length === 0 || wanted.some(isAnything))
      return signature.receivers !== "known" || given.length > 0;
    // A receiver is never converted, as an argument may be.
    if (wanted.some(isScalar) && given.some(isScalar)) return this.#fit(wanted, given) === FIT.exact;
    const least = signature.receivers ? RECEIVER_FIT[signature.receivers] : FIT.plausible;
    return given.length > 0 && this.#fit(wanted, given) >= least;
  }

  #score(
    { file, bindings }: Declared,
    { parameters, takesRest, labels }: Signature,
    args: readonly Lazy[],
  ): number {
    let score = takesRest || (labels && labels.length !== args.length) ? 0 : 1;
    for (const [position, argument] of args.entries()) {
      const wanted = this.evaluator.read(file, parameters[position] ?? parameters.at(-1), bindings);
      const fit = this.#fit(wanted, argument());
      // The rest may also be given as one array.
      score += takesRest && position === parameters.length - 1 ? Math.max(fit, FIT.doubtful) : fit;
    }
    // The prelude's signatures are approximate, so they must not score higher than the project's overrides of them.
    return file.id === undefined ? Math.min(score, 0) : score;
  }

  #fit(wanted: Values, given: Values): number {
    if (given.length === 0) return FIT.unknown;
    if (wanted.length === 0 || wanted.some(isAnything)) return FIT.anything;
    return Math.max(...wanted.flatMap((parameter) => given.map((value) => this.#fitOne(parameter, value))));
  }

  #fitOne(wanted: Value, given: Value): number {
    if (given.kind === "external") return fitOfExternal(wanted, given.name);
    if (!("declaration" in given)) return FIT.unknown;
    if (isScalar(wanted)) return FIT.wrong;
    if (given.declaration.role === "function") {
      if (wanted.kind === "external") return FIT.plausible;
      const [expected] = this.evaluator.calls.functions(wanted, PROTOCOL.call);
      if (!expected) return FIT.wrong;
      // Only a signature with labels surely lists all of a lambda's parameters.
      const count = given.declaration.signatures?.[0]?.labels?.length;
      return count !== undefined && count === expected.declaration.signatures?.[0]?.parameters.length
        ? FIT.exact
        : FIT.converts;
    }

    const lineage = this.evaluator.members.lineage(given);
    const distance = lineage.findIndex((ancestor) => isSameType(ancestor, wanted));
    if (distance >= 0) return Math.max(FIT.converts, FIT.exact - distance / 2);
    if (wanted.kind === "external" && isOfFramework(given)) return FIT.plausible;
    // A type from outside the project has ancestors that cannot be seen.
    return isForeign(wanted) && lineage.some(isForeign) ? FIT.doubtful : FIT.wrong;
  }
}

interface Overload {
  candidate: Declared;
  signature: Signature;
}

/** An override and the method that it overrides are not overloads, and neither is a function that is declared twice. */
function areOverloadsInOneFile(a: Overload, b: Overload): boolean {
  const isBeside = a.candidate.file === b.candidate.file && a.candidate.via === b.candidate.via;
  // With labels, overloads can also differ in their results, and extensions are gathered from the whole project.
  const { labels, isExtension, returns } = a.signature;
  const differs = returns !== b.signature.returns || labels?.length !== b.signature.labels?.length;
  if (labels && (isExtension || (isBeside && a.candidate.via !== "inheritance" && differs))) return true;
  return isBeside && a.signature.parameters.join() !== b.signature.parameters.join();
}

function takes({ parameters, optional = 0, takesRest }: Signature, count: number): boolean {
  const required = parameters.length - optional - (takesRest ? 1 : 0);
  return count >= required && (takesRest === true || count <= parameters.length);
}

function fitOfExternal(wanted: Value, name: string | undefined): number {
  if (name === undefined) return isForeign(wanted) ? FIT.unknown : FIT.doubtful;
  // A descriptor declares only some of a framework's types, so any other may be a subtype of one.
  if (isOfFramework(wanted) && !SCALARS.has(name)) return FIT.plausible;
  if (wanted.kind !== "external") return isForeign(wanted) && !SCALARS.has(name) ? FIT.doubtful : FIT.wrong;
  if (wanted.name === name) return FIT.exact;
  const [from, to] = [NUMBERS.indexOf(name), NUMBERS.indexOf(wanted.name ?? "")];
  if (from >= 0 && to >= 0) return to > from ? FIT.converts - (to - from) / 8 : FIT.doubtful;
  return isScalar(wanted) ? FIT.wrong : FIT.plausible;
}

function isSameType(a: Value, b: Value): boolean {
  if (a.kind === "external" && b.kind === "external") return a.name !== undefined && a.name === b.name;
  return "declaration" in a && "declaration" in b && a.declaration === b.declaration;
}

function isScalar(value: Value): boolean {
  return value.kind === "external" && SCALARS.has(value.name ?? "");
}

function isAnything(value: Value): boolean {
  return value.kind === "external" && value.name === "object";
}
