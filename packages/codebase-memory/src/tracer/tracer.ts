import type { Semantics } from "../languages/description.js";
import type { Routing } from "../languages/descriptor.js";
import type {
  BranchCode,
  ClassCode,
  Code,
  Field,
  FunctionCode,
  VariableScope,
} from "../languages/sketch/code.js";
import { joined } from "./builtins.js";
import { Call } from "./call.js";
import { Calls } from "./calls.js";
import { Members } from "./members.js";
import { Modules, type Sources } from "./modules.js";
import type { RouteRules } from "./route-rules.js";
import type { Scope } from "./scope.js";
import { RouteTable, type RouteContext, type FullRoute, type Place } from "./table.js";
import { settingText, settingWithFallback, soleSetting } from "./texts.js";
import {
  OTHER_FIELDS,
  derive,
  either,
  force,
  is,
  lazy,
  listOf,
  optionOf,
  objectOf,
  outside,
} from "./values.js";
import type { Class, Closure, Known, ObjectValue, Value } from "./values.js";

/** What the tracer must know of one family of languages. */
export type Dialect = Routing & Pick<Semantics, "constructorName">;

// Any program can be made to run for ever. Past these bounds, values are unknown.
const MAX_STEPS = 3_000_000;
const MAX_DEPTH = 700;
const MAX_ITEMS = 5_000;

type Variables = Map<string, Value>;
/** What one branch has overwritten: the earlier values, which are missing for new variables. */
type Journal = Map<Variables, Map<string, { before?: { value: Value } }>>;

/** What a function has returned so far. */
export interface Frame {
  results: Value[];
  hasEnded: boolean;
}

/**
 * Runs the sketches of one dialect, roughly as the program would run: every branch is taken, and only what
 * a framework's rules say of a call has any effect beyond variables.
 */
export class Tracer {
  readonly table = new RouteTable();
  readonly members = new Members(this);
  readonly calls: Calls = new Calls(this);
  readonly modules: Modules;
  /** The classes of the files that show a sign of routes. */
  readonly classes: Class[] = [];
  /** The controllers whose routes are declared where they cannot be read. */
  readonly unread: (Place & { name: string })[] = [];
  context: RouteContext = { isConditional: false };
  frame: Frame = { results: [], hasEnded: false };
  #journal: Journal | undefined;
  readonly #postponed: (() => void)[] = [];
  #steps = 0;
  #depth = 0;

  constructor(
    readonly dialect: Dialect,
    readonly frameworks: readonly RouteRules[],
    readonly sources: Sources,
  ) {
    this.modules = new Modules(this);
  }

  get isExhausted(): boolean {
    return this.#steps > MAX_STEPS || this.calls.isExhausted;
  }

  trace(): FullRoute[] {
    this.runEntries();
    for (const framework of this.frameworks) framework.discover?.(this);
    this.#runPostponed();
    return this.table.list((context) => this.calls.holds(context.trial));
  }

  /** What the project does not define. */
  outside(name: string): Value {
    const { environment = [], library = {} } = this.dialect;
    const at = name.lastIndexOf(".");
    const isSetting = environment.includes(name.slice(0, at)) && !Object.hasOwn(library, name);
    return isSetting ? settingText({ name: name.slice(at + 1) }) : outside(name);
  }

  /** An object of which only the class is known. */
  instanceOf(type: Class): Value {
    return objectOf([], type);
  }

  either(values: readonly Value[]): Value {
    return either(values, settingWithFallback);
  }

  protected runEntries(): void {
    for (const path of this.sources.entries) this.modules.file(path);
    do this.#runPostponed();
    while (this.calls.tryNext());
  }

  /** What it may override keeps its default, since a route's path is given as it is when nothing is configured. */
  protected spreadUnknown(record: ObjectValue, value: Value): void {
    record.fields.set(OTHER_FIELDS, value);
  }

  /** The choices of a branch that can run. A route under any condition is listed, so here they all can. */
  protected choicesOf({ choices, test }: BranchCode, scope: Scope): readonly Code[] {
    if (test) this.evaluate(test, scope);
    return choices;
  }

  /** A call that is not in the source, for a framework that finds routes by convention. */
  at(path: string, line = 1): Call {
    return new Call(this, { path, line }, { args: [] });
  }

  later(work: () => void): void {
    this.#postponed.push(work);
  }

  /** Runs `work` apart from the function and the branch that are being run. */
  under<Result>(context: RouteContext, work: () => Result): Result {
    const outer = [this.context, this.frame, this.#journal] as const;
    [this.context, this.frame, this.#journal] = [context, { results: [], hasEnded: false }, undefined];
    const result = work();
    [this.context, this.frame, this.#journal] = outer;
    return result;
  }

  /** Puts work off until its result is needed, if it ever is. */
  defer(work: () => Value): Value {
    const { context } = this;
    return lazy(() => this.under(context, work));
  }

  evaluate(code: Code, scope: Scope): Value {
    if (++this.#steps > MAX_STEPS || this.#depth > MAX_DEPTH) return undefined;
    this.#depth++;
    const value = this.#compute(code, scope);
    this.#depth--;
    return value;
  }

  items(codes: readonly Code[], scope: Scope): Value[] {
    const items = codes.flatMap((code) => {
      if (code.op !== "spread") return [this.evaluate(code, scope)];
      const spread = force(this.evaluate(code.of, scope));
      // Django's `*router.urls` stands for the router.
      return is(spread, "list") ? spread.items : [is(spread, "router") ? spread : undefined];
    });
    return items.slice(0, MAX_ITEMS);
  }

  record(fields: readonly Field[], scope: Scope): ObjectValue {
    const record = objectOf();
    for (const [name, code] of fields) {
      const value = this.evaluate(code, scope);
      const spread = name === "" ? force(value) : undefined;
      if (is(spread, "object")) for (const [key, each] of spread.fields) record.fields.set(key, each);
      else if (name !== "") record.fields.set(name, value);
      else if (spread !== false) this.spreadUnknown(record, value);
    }
    return record;
  }

  assign(target: Code, value: Value, scope: Scope, declares?: VariableScope): void {
    if (target.op === "name") {
      const holder = declares === "block" ? scope : declares ? undefined : scope.holding(target.name);
      const home = holder ?? (declares ? undefined : this.modules.sibling(scope, target.name));
      this.#write((home ?? scope.outermostBlock).variables, target.name, value);
    } else if (target.op === "member") {
      const [owner, key] = [this.evaluate(target.of, scope), this.evaluate(target.key, scope)];
      const fields = this.members.fieldsOf(typeof value === "string" ? force(owner) : owner);
      if (fields) this.#write(fields, typeof key === "string" ? key : OTHER_FIELDS, value);
    } else if (target.op === "list") {
      for (const [position, part] of target.items.entries()) {
        const item = derive([value], ([list]) => (is(list, "list") ? list.items[position] : undefined));
        this.assign(part, item, scope, declares);
      }
    } else if (target.op === "record") {
      for (const [name, part] of target.fields) {
        const isLeftOut = part.op === "or" && is(value, "object") && optionOf(value, name) === false;
        // A field without a name takes the rest.
        const field = name === "" ? value : this.members.of(value, name);
        this.assign(part, isLeftOut ? false : field, scope, declares);
      }
    } else if (target.op === "or") {
      const isSetting = typeof value === "string" && soleSetting(value) !== undefined;
      const fallback = value === false || isSetting ? this.evaluate(target.second, scope) : value;
      this.assign(target.first, isSetting ? this.#or(value, force(fallback)) : fallback, scope, declares);
    }
  }

  #compute(code: Code, scope: Scope): Value {
    switch (code.op) {
      case "unknown":
      case "spread":
        return undefined;
      case "text":
        return code.text;
      case "flag":
        return code.isSet;
      case "name":
        return this.modules.lookUp(scope, code.name);
      case "member": {
        const owner = this.evaluate(code.of, scope);
        return derive([this.evaluate(code.key, scope)], ([key]) =>
          typeof key === "string" ? this.members.of(owner, key) : undefined,
        );
      }
      case "import":
        return this.modules.import(code.specifier, scope.path);
      case "wildcard":
        return void scope.file.wildcards.unshift(this.evaluate(code.of, scope));
      case "join":
        return this.modules.withConstants(this.items(code.parts, scope), scope, joined);
      case "or":
        return derive(this.items([code.first, code.second], scope), ([first, second]) =>
          this.#or(first, second),
        );
      case "list":
        return listOf(this.items(code.items, scope));
      case "record":
        return this.members.typed(
          this.record(code.fields, scope),
          code.type && this.evaluate(code.type, scope),
        );
      case "instance": {
        // A field may have the name of its type.
        const outer = (scope.kind === "class" && this.dialect.modules === "package" && scope.parent) || scope;
        return this.members.instance(() => this.evaluate(code.type, outer), scope);
      }
      case "set": {
        const value = this.evaluate(code.value, scope);
        this.assign(code.target, value, scope, code.declares);
        return value;
      }
      case "steps":
        return this.#run(code.steps, code.isScope ? scope.child("block") : scope);
      case "branch":
        return this.#branch(this.choicesOf(code, scope), scope, code.isEntry);
      case "each": {
        const all = force(this.evaluate(code.of, scope));
        const results = (is(all, "list") ? all.items.slice(0, MAX_ITEMS) : [undefined]).map((item) => {
          const inner = scope.child("block");
          this.assign(code.target, item, inner, "block");
          return this.evaluate(code.body, inner);
        });
        return listOf(results);
      }
      case "return":
        this.frame.results.push(this.evaluate(code.value, scope));
        this.frame.hasEnded = true;
        return undefined;
      case "call":
        return this.calls.evaluate(code, scope);
      case "function":
      case "class":
        return this.#define(code, scope);
    }
  }

  #or(first: Known, second: Known): Value {
    if (first === false || first === "") return second;
    const setting = typeof first === "string" ? soleSetting(first) : undefined;
    if (setting && !setting.default && second !== false)
      return typeof second === "string"
        ? settingText({ name: setting.name, default: second })
        : this.either([undefined, second]);
    return first === undefined || is(first, "outside") ? this.either([first, second]) : first;
  }

  #run(steps: readonly Code[], scope: Scope): Value {
    let value: Value;
    for (const step of steps) if (!this.frame.hasEnded) value = this.evaluate(step, scope);
    return value;
  }

  /** Runs each choice from the same state. Afterwards each variable holds what any choice may have left in it. */
  #branch(choices: readonly Code[], scope: Scope, isEntry = false): Value {
    const [context, outerJournal] = [this.context, this.#journal];
    if (!isEntry) this.context = { ...context, isConditional: true };
    const written = new Map<Variables, Map<string, Value[]>>();

    const values = choices.map((choice) => {
      const journal: Journal = (this.#journal = new Map());
      const value = this.evaluate(choice, scope);
      if (choices.length > 1) this.frame.hasEnded = false;
      for (const [variables, entries] of journal) {
        const outcomes = written.get(variables) ?? new Map<string, Value[]>();
        written.set(variables, outcomes);
        for (const [name, { before }] of entries) {
          outcomes.set(name, [...(outcomes.get(name) ?? []), variables.get(name)]);
          if (before) variables.set(name, before.value);
          else variables.delete(name);
        }
      }
      return value;
    });

    [this.context, this.#journal] = [context, outerJournal];
    for (const [variables, outcomes] of written) {
      for (const [name, held] of outcomes) {
        const mayBeUntouched = held.length < choices.length && variables.has(name);
        this.#write(variables, name, this.either(mayBeUntouched ? [variables.get(name), ...held] : held));
      }
    }
    return this.either(values);
  }

  #write(variables: Variables, name: string, value: Value): void {
    if (this.#journal) {
      const entries = this.#journal.get(variables) ?? new Map();
      this.#journal.set(variables, entries);
      if (!entries.has(name))
        entries.set(name, variables.has(name) ? { before: { value: variables.get(name) } } : {});
    }
    variables.set(name, value);
  }

  #define(code: FunctionCode | ClassCode, scope: Scope): Value {
    const hasSign = this.sources.entries.has(scope.path);
    let defined: Closure | Class;
    if (code.op === "function") {
      defined = { kind: "function", code, scope };
      this.members.ownerOf(scope)?.methods.push(defined);
      this.calls.expect(defined);
    } else {
      // A base may be declared further down, or in a file that need never be read.
      const bases = code.bases.map((base) =>
        this.defer(() => this.modules.defined(this.evaluate(base, scope), scope.path)),
      );
      defined = { kind: "class", code, scope: scope.child("class"), bases, methods: [] };
      this.members.own(defined);
      // One field's first value may be made from another's.
      if (this.dialect.modules === "exports") defined.scope.variables.set("this", defined);
      this.evaluate(code.body, defined.scope);
      if (hasSign) this.classes.push(defined);
    }

    for (const decorator of this.dialect.callsDecorators && hasSign ? code.decorators : []) {
      const callee = this.evaluate(decorator, scope);
      const call = this.at(scope.path, code.line).with(defined);
      if (!is(callee, "lazy")) this.calls.apply(callee, call);
    }
    return defined;
  }

  #runPostponed(): void {
    for (let work; (work = this.#postponed.shift());) work();
  }
}
