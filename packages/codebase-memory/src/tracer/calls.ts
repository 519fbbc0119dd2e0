import { spelling, type CallCode, type FunctionCode } from "../languages/sketch/code.js";
import { LIBRARY } from "./builtins.js";
import { Call } from "./call.js";
import type { RouteRules } from "./route-rules.js";
import type { Scope } from "./scope.js";
import type { Place, RouteContext, Trial } from "./table.js";
import type { Tracer } from "./tracer.js";
import { Trials } from "./trials.js";
import { force, is, isUnknown, lazy, listOf, native, textOf, objectOf } from "./values.js";
import type { Class, Closure, Known, ObjectValue, Origin, Value } from "./values.js";

/** The most calls of one function that are followed. */
const MAX_CALLS = 5_000;

/** A dependency's or an injected object's way to read a setting by its key. */
const READS_SETTING = /(config(Service|uration)?|settings)\.get(OrThrow)?$/i;

export interface CallSite {
  code: CallCode;
  call: Call;
  callee: Value;
  receiver: Value;
}

/** Follows calls: into the project's functions where routes may depend on them, and into frameworks. */
export class Calls {
  isExhausted = false;
  /** The places that mount what their function is given. */
  readonly mountsOfParameters: Place[] = [];
  /** How many times each function has been called. */
  readonly #called = new Map<FunctionCode, number>();
  readonly #running = new Set<FunctionCode>();
  readonly #tried = new Set<FunctionCode>();
  readonly #untried = new Trials<{ parent: Trial | undefined; isConditional: boolean }>();
  readonly #literals = new Map<Class, ObjectValue>();
  readonly #sampleReceivers = new Map<Class, Value>();

  constructor(protected readonly tracer: Tracer) {}

  evaluate(code: CallCode, scope: Scope): Value {
    const { tracer } = this;
    const access = code.callee.op === "member" ? code.callee : undefined;
    let receiver = access && tracer.evaluate(access.of, scope);
    const call = this.callOf(code, scope);

    let callee: Value;
    if (access) {
      const key = force(tracer.evaluate(access.key, scope));
      const suggested = this.#suggestedBy(spelling(access.of), textOf(key));
      if (suggested) receiver = force(receiver);
      if (suggested && isUnknown(receiver))
        receiver = Object.assign(call.router(suggested, "part"), { isGuessed: true });
      callee = typeof key === "string" ? tracer.members.method(receiver, key, scope.path) : undefined;
    } else callee = tracer.evaluate(code.callee, scope);

    // If this call were put off, it would no longer be known to be recursive.
    if (is(callee, "function") && this.#running.has(callee.code)) return undefined;
    const run = () => {
      const known = force(this.#provided(callee) ?? tracer.modules.defined(callee, scope.path));
      if ((known === undefined || is(known, "outside")) && READS_SETTING.test(spelling(code.callee)))
        return LIBRARY.setting(call);
      return withOrigin(this.apply(known, call), { callee: known, receiver, args: call.args });
    };
    return this.follow({ code, call, callee, receiver }, run);
  }

  /** Runs a call now, or only if its result turns out to be needed. */
  protected follow({ code, call, callee, receiver }: CallSite, run: () => Value): Value {
    const isFollowed = this.tracer.sources.followed.has(calledName(code));
    return !isFollowed && this.#isDistant(callee, call.place.path) && !mayConcernRoutes(call, receiver)
      ? this.tracer.defer(run)
      : run();
  }

  callOf({ args, named, line, endLine }: CallCode, scope: Scope): Call {
    const { tracer } = this;
    const constant = (value: Value) => tracer.modules.constant(value, scope.path);
    const options = tracer.record(named, scope);
    return new Call(
      tracer,
      { path: scope.path, line, endLine },
      {
        args: tracer.items(args, scope).map(constant),
        named: objectOf([...options.fields].map(([name, value]) => [name, constant(value)])),
        labels: args.some(({ op }) => op === "spread") ? [] : args.map(spelling),
      },
    );
  }

  apply(callee: Known, call: Call): Value {
    const provided = this.#provided(callee) ?? callee;
    if (is(provided, "native")) return provided.call?.(call);
    if (is(callee, "function")) return this.#invoke(callee, call);
    if (is(callee, "class")) return this.#construct(callee, call);
    return is(callee, "outside") && callee.name ? { kind: "outside", name: `${callee.name}()` } : undefined;
  }

  noteMount({ labels, place }: Call): void {
    const isGiven = ({ parameters }: FunctionCode) =>
      parameters.some(({ target }) => target.op === "name" && labels.includes(target.name));
    if ([...this.#running].some(isGiven)) this.mountsOfParameters.push(place);
  }

  /** Notes a function, to be tried if nothing is seen to call it. */
  expect(closure: Closure): void {
    if (!this.tracer.sources.entries.has(closure.scope.path)) return;
    const { trial, isConditional } = this.tracer.context;
    this.#untried.add({ closure, parent: trial, isConditional });
  }

  /** Runs one function that nothing has called, with unknown arguments. Returns false when none is left. */
  tryNext(): boolean {
    const next = this.#untried.next();
    if (!next || this.tracer.isExhausted) return false;
    const { closure, parent, isConditional } = next;
    const { code } = closure;
    if (this.#called.has(code) || !this.holds(parent) || (this.#tried.has(code) && !parent)) return true;
    // A function that makes a copy of itself would be tried without end.
    if (isWithinTrialOf(code, parent)) return true;

    this.#tried.add(code);
    this.runTrial(closure, { trial: { code, parent }, isConditional });
    return true;
  }

  protected runTrial(closure: Closure, context: RouteContext): void {
    const { code, scope } = closure;
    const self = this.receiverFor(closure);
    this.tracer.under(context, () => {
      this.#invoke({ ...closure, self }, this.tracer.at(scope.path, code.line), { isTrial: true });
    });
  }

  /** The last object made of a class, or else one made with unknown arguments. */
  sampleOf(type: Class): Value {
    const literal = this.#literals.get(type);
    if (literal && [...literal.fields.values()].some((field) => is(field, "router"))) return literal;
    return this.#sampleReceivers.get(type) ?? this.#specimen(type);
  }

  /** A struct's methods are tried on its last literal, if that has been given a router. */
  noteLiteral(type: Class, made: ObjectValue): ObjectValue {
    this.#literals.set(type, made);
    return made;
  }

  /** Whether the routes that a trial found still count. They do not if its function turned out to have a caller. */
  holds(trial: Trial | undefined): boolean {
    return !trial || (!this.#called.has(trial.code) && this.holds(trial.parent));
  }

  /** Whether calling something would mean going into a file that shows no sign of routes. */
  #isDistant(callee: Value, from: string): boolean {
    const { dialect, sources } = this.tracer;
    if (is(callee, "function") || is(callee, "class")) return !sources.entries.has(callee.scope.path);
    if (!is(callee, "outside") || dialect.modules !== "names" || this.#provided(callee))
      return is(callee, "lazy");
    const symbol = sources.locate(callee.name, from);
    return symbol !== undefined && !sources.entries.has(symbol.path);
  }

  /** The function that a framework or the language provides under a name that the project does not define. */
  #provided(callee: Value): Known {
    if (!is(callee, "outside")) return undefined;
    for (const { functions } of this.tracer.frameworks) {
      const found = functions && Object.hasOwn(functions, callee.name) ? functions[callee.name] : undefined;
      if (found) return native(found);
    }
    const { library = {} } = this.tracer.dialect;
    const known = Object.hasOwn(library, callee.name) ? library[callee.name] : undefined;
    return known && native(LIBRARY[known]);
  }

  /** The framework that a call such as `app.get` looks like. */
  #suggestedBy(written: string, method: string): RouteRules | undefined {
    const name = written.slice(written.lastIndexOf(".") + 1);
    return this.tracer.frameworks.find(
      ({ usualNames, methods = {} }) => usualNames?.test(name) && Object.hasOwn(methods, method),
    );
  }

  #invoke({ code, scope: home, self }: Closure, call: Call, { isTrial = false } = {}): Value {
    const { tracer } = this;
    if (this.#running.has(code)) return undefined;
    const times = this.#called.get(code) ?? 0;
    this.isExhausted ||= times >= MAX_CALLS && !isTrial;
    if (times >= MAX_CALLS) return undefined;
    if (!isTrial) this.#called.set(code, times + 1);

    const scope = home.child("function");
    if (code.receiver) {
      scope.variables.set(code.receiver.name, self);
      if (home.kind === "class") scope.variables.set("super", tracer.members.superOf(home, self));
    }
    const named = new Map(call.named.fields);
    for (const [position, { target, type, fallback, collects }] of code.parameters.entries()) {
      const name = spelling(target);
      let value: Value;
      if (collects) value = collects === "named" ? objectOf(named) : listOf(call.args.slice(position));
      else if (named.has(name)) value = named.get(name);
      else if (position < call.args.length) value = call.args[position];
      else value = fallback ? tracer.evaluate(fallback, scope) : false;
      named.delete(name);

      if (isTrial) value = undefined;
      if (type && isUnknown(value)) value = tracer.members.instance(() => tracer.evaluate(type, home), home);
      tracer.assign(target, value, scope, "block");
    }

    if (!isTrial) scope.parameters = new Set(scope.variables.keys());

    const outer = tracer.frame;
    const frame = (tracer.frame = { results: [], hasEnded: false });
    this.#running.add(code);
    tracer.sources.noteRun(code);
    tracer.evaluate(code.body, scope);
    this.#running.delete(code);
    tracer.frame = outer;
    return tracer.either(frame.results);
  }

  #construct(type: Class, call: Call, { isTrial = false } = {}): Value {
    const { members, dialect } = this.tracer;
    const made = members.outsideBases(type).map((base) => this.apply(base, call));
    const router = made.find((value) => is(value, "router"));
    if (router) router.type = type;
    const self = router ?? objectOf([], type);
    // An object that was made from nothing known is no better a sample than an earlier one.
    const isBlank = call.args.length > 0 && call.args.every(isUnknown);
    if (!isBlank || !this.#sampleReceivers.has(type)) this.#sampleReceivers.set(type, self);

    const constructor = dialect.constructorName && members.inherited(type, dialect.constructorName);
    if (is(constructor, "function")) this.#invoke({ ...constructor, self }, call, { isTrial });
    return self;
  }

  /** The receiver for a method's trial: the last object made of its class, so that its methods share their fields. */
  protected receiverFor({ code, scope }: Closure): Value {
    const { tracer } = this;
    const type = force(
      code.receiver?.type ? tracer.evaluate(code.receiver.type, scope) : tracer.members.ownerOf(scope),
    );
    if (!code.receiver || !is(type, "class")) return undefined;
    return this.sampleOf(type);
  }

  #specimen(type: Class): Value {
    const { tracer } = this;
    const constructor = tracer.members.inherited(type, tracer.dialect.constructorName ?? "");
    const trial = is(constructor, "function") ? { code: constructor.code, parent: undefined } : undefined;
    if (trial) this.#tried.add(trial.code);
    return tracer.under({ trial, isConditional: false }, () =>
      this.#construct(type, tracer.at(type.scope.path, type.code.line), { isTrial: true }),
    );
  }
}

export function calledName({ callee }: CallCode): string {
  if (callee.op === "member") return callee.key.op === "text" ? callee.key.text : "";
  return spelling(callee);
}

/** Whether a call is worth following into a file that shows no sign of routes. */
function mayConcernRoutes({ args, named }: Call, receiver: Value): boolean {
  const holdsRouter = (value: Value) =>
    is(value, "router") ||
    (is(value, "object") && [...value.fields.values()].some((field) => is(field, "router")));
  const [first] = args;
  const isPath = typeof first === "string" && (first === "" || first.startsWith("/"));
  return isPath || [receiver, ...args, ...named.fields.values()].some(holdsRouter);
}

function withOrigin(result: Value, origin: Origin): Value {
  if (is(result, "lazy")) return lazy(() => withOrigin(force(result), origin));
  // A function that returns a wrapped router must not hide it.
  if ((is(result, "outside") || is(result, "function")) && wrapsRouter(result.origin)) return result;
  if (result === undefined) return { kind: "outside", name: "", origin };
  return is(result, "outside") || is(result, "function") ? { ...result, origin } : result;
}

function wrapsRouter(origin: Origin | undefined, depth = 3): boolean {
  const isRouter = (arg: Value) =>
    is(arg, "router") ||
    (depth > 0 && (is(arg, "outside") || is(arg, "function")) && wrapsRouter(arg.origin, depth - 1));
  return origin?.args.some(isRouter) ?? false;
}

function isWithinTrialOf(code: FunctionCode, trial: Trial | undefined): boolean {
  return trial !== undefined && (trial.code === code || isWithinTrialOf(code, trial.parent));
}
