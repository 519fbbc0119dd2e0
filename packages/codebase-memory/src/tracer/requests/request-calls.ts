import { spelling, type FunctionCode } from "../../languages/sketch/code.js";
import type { Call } from "../call.js";
import { Calls, calledName, type CallSite } from "../calls.js";
import type { Scope } from "../scope.js";
import type { Place } from "../table.js";
import { routeNameIn } from "../texts.js";
import type { Tracer } from "../tracer.js";
import { Trials } from "../trials.js";
import { force, is, objectOf, type Closure, type Known, type Value } from "../values.js";
import type { UntracedCall } from "./client-rules.js";

/** No request is wrapped more deeply than this. */
const MAX_WRAPPERS = 12;
/** A call that leads to more calls than this is no wrapper, and must not use up the whole search. */
const MAX_CALLS_UNDER_ONE = 500;

/** The name of a function that may take a URL. */
const SENDS =
  /^\$?(get|post|put|patch|del|delete|head|send|call|inject|open|do|create|extend)(_?json)?$|fetch|request|http|api$|ajax|swr/i;

/**
 * Follows calls towards requests. Each function of an entry is tried with unknown arguments, so a call is worth
 * following only if it brings a text that may become part of a URL.
 */
export class RequestCalls extends Calls {
  readonly #waiting = new Trials<{ via: readonly Place[] }>();
  readonly #deferred = new Map<string, Value[]>();
  readonly #passedOver = new Map<string, Closure[]>();
  readonly #expected = new Set<FunctionCode>();
  readonly #ran = new WeakMap<Scope, Set<FunctionCode>>();
  readonly #callsUnder = new WeakMap<Place, number>();
  readonly #withText = new WeakSet<readonly Place[]>();

  constructor(
    tracer: Tracer,
    private readonly untraced: (call: Omit<UntracedCall, "isInTest">) => Value,
  ) {
    super(tracer);
  }

  protected override follow({ code, call, callee }: CallSite, run: () => Value): Value {
    const name = calledName(code);
    const isOwn = (value: Value) => is(value, "function") || is(value, "class");
    const settle = (): Value => {
      const known = force(this.tracer.modules.defined(force(callee), call.place.path));
      if (isOwn(known) || is(known, "native")) return run();
      const receiver = code.callee.op === "member" ? spelling(code.callee.of) : "";
      return this.untraced({ call, name, receiver, traced: is(known, "outside") ? known.name : "" }) ?? run();
    };
    if (!isOwn(callee) && !is(callee, "lazy")) return settle();

    if (this.tracer.sources.followed.has(name) || name === this.tracer.dialect.constructorName)
      return settle();
    const isWrapper = SENDS.test(name);
    const isNear =
      (is(callee, "function") || is(callee, "class")) && this.tracer.sources.entries.has(callee.scope.path);
    const mayBeUrl = (value: Value) =>
      typeof value === "string"
        ? isNear || /^\S*\/\S*$/.test(value) || routeNameIn(value) !== undefined
        : is(value, "lazy") && isNear;
    // A client that was given its URL when it was made needs no argument.
    const isNeeded = isWrapper
      ? call.args.length > 0 || call.named.fields.size > 0 || call.context.via
      : given(call).some(mayBeUrl);
    if (isNeeded) return settle();
    const result = this.tracer.defer(settle);
    add(this.#deferred, name, result);
    return result;
  }

  /** Makes the calls and tries the functions that were passed over before more callers were added. */
  catchUp(): void {
    const { entries, followed } = this.tracer.sources;
    for (const name of followed)
      for (const result of this.#deferred.get(name)?.splice(0) ?? []) force(result);
    for (const path of entries)
      for (const closure of this.#passedOver.get(path)?.splice(0) ?? []) this.expect(closure);
  }

  override apply(callee: Known, call: Call): Value {
    if (!is(callee, "function") && !is(callee, "class")) return super.apply(callee, call);
    const { tracer } = this;
    const outer = tracer.context;
    const via = [...(outer.via ?? []), call.place];
    const [outermost = call.place] = via;
    const count = this.#callsUnder.get(outermost) ?? 0;
    this.#callsUnder.set(outermost, count + 1);
    if (via.length > MAX_WRAPPERS || count > MAX_CALLS_UNDER_ONE) return undefined;
    if (given(call).some(mayHoldText)) this.#withText.add(via);
    if (is(callee, "function"))
      this.#ran.set(callee.scope, (this.#ran.get(callee.scope) ?? new Set()).add(callee.code));

    tracer.context = { ...outer, via };
    const result = super.apply(callee, call);
    tracer.context = outer;
    return result;
  }

  /** A function that a wrapper makes, such as a hook's callback, may use the text that the wrapper was given. */
  override expect(closure: Closure): void {
    const { via } = this.tracer.context;
    if (via) {
      if (this.#withText.has(via)) this.#waiting.add({ closure, via });
    } else if (!this.tracer.sources.entries.has(closure.scope.path)) {
      add(this.#passedOver, closure.scope.path, closure);
    } else if (!this.#expected.has(closure.code)) {
      this.#expected.add(closure.code);
      this.#waiting.add({ closure, via: [] });
    }
  }

  /** A constructor that is tried with unknown arguments must not wipe out the client of the sample object. */
  protected override receiverFor(closure: Closure): Value {
    const type = this.tracer.members.ownerOf(closure.scope);
    return closure.code.name === this.tracer.dialect.constructorName
      ? objectOf([], type)
      : super.receiverFor(closure);
  }

  override tryNext(): boolean {
    const next = this.#waiting.next();
    if (!next || this.tracer.isExhausted) return false;
    const { closure, via } = next;
    if (via.length === 0) this.runTrial(closure, { isConditional: false });
    else if (!this.#ran.get(closure.scope)?.has(closure.code))
      this.runTrial(closure, { isConditional: false, via });
    return true;
  }
}

/** An object of a class may have been made with a URL. */
const mayHoldText = (value: Value) =>
  typeof value === "string" || is(value, "lazy") || (is(value, "object") && value.type !== undefined);

function add<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** A call's arguments, with the fields and items of those that have them. */
function given({ args, named }: Call): Value[] {
  return [...args, ...named.fields.values()].flatMap((value) => {
    if (is(value, "list")) return value.items;
    return is(value, "object") && !value.type ? [...value.fields.values()] : [value];
  });
}
