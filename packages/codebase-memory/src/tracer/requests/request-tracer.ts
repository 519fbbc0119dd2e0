import {
  spelling,
  type BranchCode,
  type Code,
  type Presence,
  type VariableScope,
} from "../../languages/sketch/code.js";
import { httpMethodOf } from "../builtins.js";
import type { Call } from "../call.js";
import type { Sources } from "../modules.js";
import type { Scope } from "../scope.js";
import { UNKNOWN_PART, choicesIn, oneOf, settingWithFallback } from "../texts.js";
import { Tracer, type Dialect } from "../tracer.js";
import {
  derive,
  either,
  force,
  is,
  lazy,
  textOf,
  type Class,
  type Known,
  type Native,
  type ObjectValue,
  type Value,
} from "../values.js";
import type { ClientRules, RequestParts, Send, TracedRequest, UntracedCall } from "./client-rules.js";
import { RequestCalls } from "./request-calls.js";

export interface RequestSources extends Sources {
  isTest(path: string): boolean;
}

const MAX_CALLER_LEVELS = 3;
const MAX_CHOICES = 3;

/** Runs sketches to find the requests that they make. Unlike a route's path, a URL may be any of several texts. */
export class RequestTracer extends Tracer {
  override readonly calls: RequestCalls;
  readonly #values: ReadonlyMap<string, Value>;
  /** What each result of `#anyOf` stands for, so that they never nest. */
  readonly #choices = new WeakMap<Native, Known[]>();
  readonly #sent: { call: Call; parts: () => RequestParts }[] = [];
  readonly #send: Send = (call, parts) => void this.#sent.push({ call, parts });

  constructor(
    dialect: Dialect,
    private readonly clients: readonly ClientRules[],
    override readonly sources: RequestSources,
  ) {
    super({ ...dialect, callsDecorators: false }, [], sources);
    this.calls = new RequestCalls(this, (call) => this.#untraced(call));
    this.#values = new Map(clients.flatMap((each) => Object.entries(each.values?.(this.#send) ?? {})));
  }

  /** Where a URL `isVague`, the search goes on among the callers of its function. */
  requests(isVague: (request: TracedRequest) => boolean): TracedRequest[] {
    const all: TracedRequest[][] = [];
    for (let level = 0; level <= MAX_CALLER_LEVELS; level++) {
      this.runEntries();
      const found = this.#takeSent();
      all.push(found);
      const places = found.filter(isVague).flatMap(({ via }) => via.slice(0, 1));
      if (level === MAX_CALLER_LEVELS || !this.sources.addCallers(places)) break;
      this.calls.catchUp();
    }
    return all.flat();
  }

  #takeSent(): TracedRequest[] {
    return this.#sent.splice(0).map(({ call, parts }) => {
      const { method, url, base = false, isGuessed = false } = parts();
      const [verb, start] = [force(method), force(base)];
      const bases = start === false ? [""] : choicesIn(textOf(start));
      return {
        via: [...(call.context.via ?? []), call.place],
        methods: verb === false ? ["GET"] : choicesIn(httpMethodOf(verb)),
        urls: choicesIn(textOf(url)).flatMap((each) =>
          bases.map((prefix) => withoutQuery(under(prefix, each))),
        ),
        isGuessed,
      };
    });
  }

  /** What a test sets on a shared object lasts only for that test, and must not change the application's URLs. */
  override assign(target: Code, value: Value, scope: Scope, declares?: VariableScope): void {
    if (target.op === "member" && scope !== scope.file && this.sources.isTest(scope.path)) {
      const [root = ""] = spelling(target).split(".");
      if ((scope.holding(root) ?? scope.file) === scope.file) return;
    }
    super.assign(target, value, scope, declares);
  }

  override outside(name: string): Value {
    const anyOwner = `*${name.slice(name.lastIndexOf("."))}`;
    return this.#values.get(name) ?? this.#values.get(anyOwner) ?? super.outside(name);
  }

  /** A service that is injected gets its client in its constructor. */
  override instanceOf(type: Class): Value {
    return lazy(() => this.calls.sampleOf(type));
  }

  override either(values: readonly Value[]): Value {
    const distinct = [...new Set(values)];
    if (distinct.length <= 1) return distinct[0];
    const mixed = (known: Known[]) =>
      settingWithFallback(known) ?? oneOf(known.filter((each) => each !== false).map(textOf));
    return derive(distinct, (known) => this.#anyOf(known) ?? either(known, mixed));
  }

  /** Where a branch chooses among clients or among functions, using the result uses each of them. */
  #anyOf(known: readonly Known[]): Value {
    const isActive = (value: Known) =>
      is(value, "function") || is(value, "native") || (is(value, "object") && value.type !== undefined);
    const all = [
      ...new Set(
        known.flatMap((each) => (is(each, "native") && this.#choices.get(each)) || each).filter(isActive),
      ),
    ];
    if (all.length < 2 || all.length > MAX_CHOICES) return undefined;
    const any: Native = {
      kind: "native",
      member: (name) => this.either(all.map((each) => this.members.of(each, name))),
      call: (call) => this.either(all.map((each) => this.calls.apply(each, call))),
    };
    this.#choices.set(any, all);
    return any;
  }

  /** In `{ url: "unset", ...window.config }`, the text is only a placeholder. One with a slash is a real default. */
  protected override spreadUnknown(record: ObjectValue, value: Value): void {
    for (const [name, field] of record.fields)
      if (typeof field === "string" && !field.includes("/"))
        record.fields.set(name, oneOf([field, UNKNOWN_PART]));
    super.spreadUnknown(record, value);
  }

  /** A wrapper often asks whether its URL is absolute, and the other answer would give a URL that is never used. */
  protected override choicesOf({ choices, test, presence }: BranchCode, scope: Scope): readonly Code[] {
    const verdict = test && this.evaluate(test, scope);
    const passes = presence ? this.#passes(presence, scope) : test?.op === "call" ? verdict : undefined;
    if (typeof passes !== "boolean") return choices;
    return passes ? choices.slice(0, 1) : choices.slice(1);
  }

  /** A URL's builder adds a part for each argument that it is given. Other variables may be set from anywhere. */
  #passes({ name, isGiven, isNullTest }: Presence, scope: Scope): boolean | undefined {
    const holder = scope.holding(name);
    if (!holder?.parameters.has(name) || !this.context.via?.length) return undefined;
    const value = holder.variables.get(name);
    if (value === false) return !isGiven;
    return isNullTest || (typeof value === "string" && /^[\w/]/.test(value)) ? isGiven : undefined;
  }

  #untraced(call: Omit<UntracedCall, "isInTest">): Value {
    const whole = { ...call, isInTest: this.sources.isTest(call.call.place.path) };
    const before = this.#sent.length;
    for (const client of this.clients) {
      const result = client.untraced?.(whole, this.#send);
      if (result !== undefined || this.#sent.length > before) return result;
    }
    return undefined;
  }
}

/** Requests are stored, and a query may hold a key. The mark of a setting is kept whole. */
const withoutQuery = (url: string) => url.replace(/(?<!\{)\?[^\uE005]*$/, "?");

function under(base: string, url: string): string {
  return base === "" || /^(\w+:)?\/\//.test(url) ? url : `${base}/${url.replace(/^\//, "")}`;
}
