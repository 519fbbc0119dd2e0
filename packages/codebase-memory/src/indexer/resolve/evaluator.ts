import { PROTOCOL, operandsOf } from "../../facts/model.js";
import type { Declaration, Expression, ExpressionId } from "../../facts/model.js";
import type { Via } from "../../facts/occurrences.js";
import { trackedImport, trackedName } from "../../facts/surface.js";
import type { Family } from "../../languages/catalog.js";
import type { Semantics } from "../../languages/description.js";
import { acceptingLabels } from "./argument-labels.js";
import { Calls } from "./calls.js";
import { Extensions } from "./extensions.js";
import { Headers } from "./headers.js";
import { asGuesses, mayBeInherited } from "./hiding.js";
import { keyOf, keywordOf, literalKeyOf } from "./labels.js";
import { Libraries } from "./libraries.js";
import { Members } from "./members.js";
import { Modules } from "./modules.js";
import { OpenClasses } from "./open-classes.js";
import { Overloads } from "./overloads.js";
import { requestedType } from "./requested-types.js";
import { Types } from "./types.js";
import { Bindings, DROPPED, EXTERNAL, NOTHING, expand, isInside } from "./values.js";
import type { Declared, Lazy, Value, Values } from "./values.js";
import { variantsOf } from "./variants.js";
import type { SourceFile, Workspace } from "./workspace.js";

// Generic types can expand forever. If either limit is passed, the site's target is unknown.
const MAX_DEPTH = 120;
const MAX_STEPS_PER_SITE = 10_000;

/** A generic type's field may need that field of another instance, as when one promise holds the result of another. */
const MAX_NESTED_READS = 4;

/** All that resolving one file looked at. Its result can change only if one of these names changes in one of these units. */
export interface Trace {
  units: Set<string>;
  names: Set<string>;
}

/**
 * Works out the possible values of expressions for one file. It remembers nothing from other files, so a
 * file's result does not depend on which were resolved before it, and an update equals a full build.
 */
export class Evaluator {
  readonly trace: Trace = { units: new Set(), names: new Set() };
  readonly unbound = new Bindings();
  readonly modules: Modules;
  readonly libraries: Libraries;
  readonly openClasses: OpenClasses | undefined;
  readonly headers: Headers;
  readonly members = new Members(this);
  readonly extensions = new Extensions(this);
  readonly types = new Types(this);
  readonly calls = new Calls(this);
  readonly #overloads = new Overloads(this);
  /** How many reads of each variable are under way. */
  readonly #reading = new Map<Declaration, number>();
  #depth = 0;
  #steps = 0;

  constructor(
    workspace: Workspace,
    family: Family,
    readonly semantics: Semantics,
    private readonly subject: SourceFile,
  ) {
    this.modules = new Modules(this, workspace, family, subject);
    this.libraries = new Libraries(this, workspace, family);
    this.openClasses = semantics.openClassMember && new OpenClasses(this, semantics.openClassMember);
    this.headers = new Headers(this, subject);
  }

  /** What one of the subject's sites names. */
  site(target: ExpressionId): Values {
    this.#steps = 0;
    return this.evaluate(this.subject, target, this.unbound);
  }

  /** Follows aliases, but does not read variables, because calling a variable is a use of that variable. */
  evaluate(file: SourceFile, id: ExpressionId | undefined, bindings: Bindings): Values {
    const expression = id ? file.facts.expressions[id] : undefined;
    if (!expression) return NOTHING;

    const known = bindings.memo.get(expression);
    if (known) return known;
    // An expression that needs its own value finds nothing.
    bindings.memo.set(expression, NOTHING);
    const values = this.bounded(() => this.#compute(file, expression, bindings));
    if (this.#steps > MAX_STEPS_PER_SITE) bindings.memo.delete(expression);
    else bindings.memo.set(expression, values);
    return values;
  }

  /** Evaluates, and reads any variables and getters. */
  read(file: SourceFile, id: ExpressionId | undefined, bindings: Bindings): Values {
    return this.force(this.evaluate(file, id, bindings));
  }

  force(values: Values): Values {
    return expand(values, (value) => {
      if (value.kind !== "declared") return [value];
      const { file, declaration, bindings } = value;
      if (declaration.role === "variable") return this.#readVariable(value);
      if (declaration.isGetter)
        return this.bounded(() => this.read(file, declaration.signatures?.[0]?.returns, bindings));
      return declaration.role === "interface" || declaration.role === "typeAlias" ? NOTHING : [value];
    });
  }

  bounded(compute: () => Values): Values {
    if (this.#depth > MAX_DEPTH || ++this.#steps > MAX_STEPS_PER_SITE) return NOTHING;
    this.#depth++;
    const values = compute();
    this.#depth--;
    return values;
  }

  /** Every declaration becomes a value through this method, so that the trace records all of them. */
  declared(file: SourceFile, declaration: Declaration, bindings: Bindings, via: Via): Values {
    this.trace.names.add(trackedName(declaration));
    if (declaration.role === "module") return [{ kind: "module", unit: file.unit }];
    if (declaration.role === "alias") return this.evaluate(file, declaration.value, bindings);
    return [{ kind: "declared", file, declaration, bindings, via }];
  }

  #readVariable({ file, declaration, bindings }: Declared): Values {
    // Two variables can be assigned to each other, as in `a = b` and `b = a`.
    const depth = this.#reading.get(declaration) ?? 0;
    if (depth >= (bindings === this.unbound ? 1 : MAX_NESTED_READS)) return NOTHING;
    this.#reading.set(declaration, depth + 1);
    const values = this.bounded(() => this.read(file, declaration.value, bindings));
    this.#reading.set(declaration, depth);
    return values;
  }

  #compute(file: SourceFile, expression: Expression, bindings: Bindings): Values {
    const [op, label, subject] = expression;
    const lazily = (from: number): Lazy[] =>
      operandsOf(expression)
        .slice(from)
        .map((id) => () => this.read(file, id, bindings));

    switch (op) {
      case "unknown":
        return NOTHING;
      case "external":
        return label === 0 ? EXTERNAL : [{ kind: "external", name: String(label) }];
      case "declared": {
        const declaration = file.declaration(Number(label));
        // Only what is declared within something else can depend on that thing's type arguments.
        return this.declared(
          file,
          declaration,
          declaration.group === undefined ? this.unbound : bindings,
          "scope",
        );
      }
      case "free":
        return this.modules.freeName(file, String(label));
      case "builtin":
        return this.modules.builtin(String(label));
      case "shared":
        return this.modules.firstShared(file, String(label).split(" "));
      case "import":
        return this.#import(file, String(label));
      case "member":
        return this.members.of(this.evaluate(file, subject, bindings), String(label));
      case "keyword":
        return keywordOf(this, this.read(file, subject, bindings), String(label));
      case "key":
        return keyOf(this, this.evaluate(file, subject, bindings), String(label));
      case "literalKey":
        return literalKeyOf(this, file, expression, bindings);
      case "overload": {
        const [mark, ...labels] = String(label).split(":");
        const choose = (candidates: Values) =>
          this.#overloads.choose(
            typeof label === "string" ? acceptingLabels(candidates, labels) : candidates,
            lazily(1),
          );
        const chosen = this.#overload(file, subject, choose, bindings);
        return mark === "0" ? chosen : chosen.filter(isInside);
      }
      case "call": {
        const callees = this.read(file, subject, bindings);
        const isUndeclared = callees.length > 0 && !callees.some(isInside) && !callees.includes(DROPPED);
        const requested = isUndeclared ? requestedType(this, file, expression, bindings) : NOTHING;
        return requested.length > 0 ? requested : this.calls.result(this.#known(callees), lazily(1));
      }
      case "new":
        return this.calls.construct(this.read(file, subject, bindings), lazily(1));
      case "parameter":
        return this.calls.parameter(
          this.#known(this.read(file, subject, bindings)),
          Number(label),
          lazily(1),
        );
      case "guard":
        return this.calls.guard(this.read(file, subject, bindings));
      case "specialize":
        return this.types.specialize(this.read(file, subject, bindings), lazily(1));
      case "instance":
        return this.types.instances(this.evaluate(file, subject, bindings), lazily(1), bindings);
      case "self":
        return this.types.self(this.evaluate(file, subject, bindings), bindings);
      case "super":
        return this.#super(file, subject, bindings);
      case "classOf":
        return expand(this.read(file, subject, bindings), (value) => this.#classOf(value));
      case "value":
        return this.force(this.#known(this.evaluate(file, subject, bindings)));
      case "union":
        return expand(operandsOf(expression), (id) => this.evaluate(file, id, bindings));
      case "first":
        return this.#first(file, operandsOf(expression), bindings);
      case "pick":
      case "omit":
        return this.members.filtered(this.read(file, subject, bindings), op, String(label).split(" "));
      case "tagged":
      case "notTagged": {
        const [values, tags] = [this.read(file, subject, bindings), this.read(file, expression[3], bindings)];
        return variantsOf(this, values, String(label), tags, op === "tagged");
      }
      case "tuple":
        return [{ kind: "tuple", items: lazily(0) }];
      case "item":
        return expand(this.read(file, subject, bindings), (value) =>
          value.kind === "tuple"
            ? this.bounded(() => value.items.at(Number(label))?.() ?? NOTHING)
            : this.members.of([value], PROTOCOL.element),
        );
    }
  }

  /** Drops external values in a language where they say nothing about what they return or hold. */
  #known(values: Values): Values {
    return this.semantics.externalsHoldAnything ? values.filter(isInside) : values;
  }

  #import(file: SourceFile, specifier: string): Values {
    this.trace.names.add(trackedImport(specifier));
    const link = file.links.get(specifier) ?? "external";
    if (typeof link !== "string") return [{ kind: "module", unit: link.unit }];
    return this.libraries.imported(specifier) ?? (link === "external" ? EXTERNAL : NOTHING);
  }

  #overload(
    file: SourceFile,
    named: ExpressionId | undefined,
    choose: (candidates: Values) => Values,
    bindings: Bindings,
  ): Values {
    const [op, name, owner] = file.facts.expressions[named ?? 0] ?? [];
    if (op !== "member") return choose(this.evaluate(file, named, bindings));
    return expand(this.read(file, owner, bindings), (each) =>
      choose(this.members.everyNamed(each, String(name))),
    );
  }

  #super(file: SourceFile, receiver: ExpressionId | undefined, bindings: Bindings): Values {
    const [op, , owner] = file.facts.expressions[receiver ?? 0] ?? [];
    const [written] = op === "self" ? this.evaluate(file, owner, bindings) : NOTHING;
    const superIn = written?.kind === "declared" ? written.declaration : undefined;
    return expand(this.read(file, receiver, bindings), (value) =>
      "declaration" in value ? [{ ...value, superOf: value, superIn }] : NOTHING,
    );
  }

  #classOf(value: Value): Values {
    if (value.kind !== "instance") return value.kind === "external" ? EXTERNAL : NOTHING;
    if (value.superOf)
      return expand(this.members.lineage(value.superOf).slice(1, 2), (each) => this.#classOf(each));
    return this.declared(value.file, value.declaration, value.bindings, "receiver");
  }

  #first(file: SourceFile, choices: readonly ExpressionId[], bindings: Bindings): Values {
    let fallback = NOTHING;
    let presumed: Values | undefined;
    for (const choice of choices) {
      const values = this.evaluate(file, choice, bindings);
      // A later reading of the same call may find the project's own function, such as an extension.
      if (values.some((value) => "isPresumed" in value) && file.facts.expressions[choice]?.[0] === "call")
        presumed ??= values;
      else if (values.some(isInside)) {
        const earlier = fallback.length > 0 && choices.slice(0, choices.indexOf(choice));
        return earlier && mayBeInherited(this, file, earlier, choice, bindings) ? asGuesses(values) : values;
      } else if (values.length > 0) fallback = values;
    }
    return presumed ?? fallback;
  }
}
