import { spelling, type FunctionCode } from "../../languages/sketch/code.js";
import type { Call } from "../call.js";
import { Calls, type CallSite } from "../calls.js";
import type { Scope } from "../scope.js";
import type { Place } from "../table.js";
import { routeNameIn } from "../texts.js";
import type { Tracer } from "../tracer.js";
import { force, is, type Closure, type Known, type Value } from "../values.js";
import type { UntracedCall } from "./client-rules.js";

/** No request is wrapped more deeply than this. */
const MAX_WRAPPERS = 12;

/** The name of a function that may take a URL. */
const SENDS =
  /^\$?(get|post|put|patch|del|delete|head|send|call|inject|open|do|create|extend)(_?json)?$|fetch|request|http|api$|ajax|swr/i;

/**
 * Follows calls towards requests. Each function of an entry is tried with unknown arguments, so a call is worth
 * following only if it brings a text that may become part of a URL.
 */
export class RequestCalls extends Calls {
  readonly #waiting: { closure: Closure; via: readonly Place[] }[] = [];
  readonly #expected = new Set<FunctionCode>();
  readonly #ran = new WeakMap<Scope, Set<FunctionCode>>();
  readonly #withText = new WeakSet<readonly Place[]>();
  #next = 0;

  constructor(
    tracer: Tracer,
    private readonly wrappers: ReadonlySet<string>,
    private readonly untraced: (call: Omit<UntracedCall, "isInTest">) => Value,
  ) {
    super(tracer);
  }

  protected override follow({ code, call, callee }: CallSite, run: () => Value): Value {
    const written = spelling(code.callee);
    const name = written.slice(written.lastIndexOf(".") + 1);
    const isOwn = (value: Value) => is(value, "function") || is(value, "class");
    const settle = (): Value => {
      const known = force(this.tracer.modules.defined(force(callee), call.place.path));
      if (isOwn(known) || is(known, "native")) return run();
      const receiver = code.callee.op === "member" ? spelling(code.callee.of) : "";
      return this.untraced({ call, name, receiver, traced: is(known, "outside") ? known.name : "" }) ?? run();
    };
    if (!isOwn(callee) && !is(callee, "lazy")) return settle();

    const isWrapper = this.wrappers.has(name) || SENDS.test(name);
    const mayBeUrl = (value: Value) =>
      typeof value === "string"
        ? isWrapper || isOwn(callee) || value.includes("/") || routeNameIn(value) !== undefined
        : is(value, "lazy") && (isWrapper || call.context.via !== undefined);
    // A client that was given its URL when it was made needs no argument.
    const isNeeded = given(call).some(mayBeUrl) || (isWrapper && call.args.length > 0);
    return isNeeded || (call.context.via && SENDS.test(name)) ? settle() : this.tracer.defer(settle);
  }

  override apply(callee: Known, call: Call): Value {
    if (!is(callee, "function") && !is(callee, "class")) return super.apply(callee, call);
    const { tracer } = this;
    const outer = tracer.context;
    const via = [...(outer.via ?? []), call.place];
    if (via.length > MAX_WRAPPERS) return undefined;
    if (given(call).some((value) => typeof value === "string" || is(value, "lazy"))) this.#withText.add(via);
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
      if (this.#withText.has(via)) this.#waiting.push({ closure, via });
    } else if (this.tracer.sources.entries.has(closure.scope.path) && !this.#expected.has(closure.code)) {
      this.#expected.add(closure.code);
      this.#waiting.push({ closure, via: [] });
    }
  }

  override tryNext(): boolean {
    const next = this.#waiting[this.#next++];
    if (!next || this.tracer.isExhausted) return false;
    const { closure, via } = next;
    if (via.length === 0) this.runTrial(closure, { isConditional: false });
    else if (!this.#ran.get(closure.scope)?.has(closure.code))
      this.runTrial(closure, { isConditional: false, via });
    return true;
  }
}

/** A call's arguments, with the fields and items of those that have them. */
function given({ args, named }: Call): Value[] {
  return [...args, ...named.fields.values()].flatMap((value) => {
    if (is(value, "list")) return value.items;
    return is(value, "object") && !value.type ? [...value.fields.values()] : [value];
  });
}
