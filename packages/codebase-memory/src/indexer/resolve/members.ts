import { PROTOCOL, forwardedKey, type Declaration } from "../../facts/model.js";
import type { Via } from "../../facts/occurrences.js";
import type { Evaluator } from "./evaluator.js";
import { asGuesses, basesOf, mayHide } from "./hiding.js";
import type { OpenClasses } from "./open-classes.js";
import { Bindings, DROPPED, EXTERNAL, NOTHING, expand, isForeign, isInside } from "./values.js";
import type { Declared, Instance, Tuple, Value, Values } from "./values.js";

type Holder = Declared | Instance;

const MAX_ANCESTORS = 64;

const isProtocol = (name: string) => /^_[a-z]+_$/.test(name);

/** Finds members: a value's own, then those of whatever it inherits from, embeds or spreads. */
export class Members {
  readonly #lineages = new Map<Holder, Values>();
  readonly #spreading = new Set<Holder>();
  readonly #receiverBindings = new Map<Holder, Map<Holder, Bindings>>();

  constructor(private readonly evaluator: Evaluator) {}

  /** The member `name` of each owner. Owners may be unread variables. */
  of(owners: Values, name: string): Values {
    return expand(this.evaluator.force(owners), (owner) => this.#of(owner, name));
  }

  /** Every member of one name, the nearest first. An external value comes last if an ancestor is outside the project. */
  everyNamed(owner: Value, name: string): Values {
    if (!("declaration" in owner)) return this.#of(owner, name);
    const { evaluator } = this;
    evaluator.trace.names.add(name);
    const superOf = owner.kind === "instance" ? owner.superOf : undefined;
    const receiver = superOf ?? owner;
    const ancestors = this.lineage(receiver).filter((ancestor) => ancestor !== superOf);

    const found = ancestors.flatMap((ancestor, position) => {
      if (!("declaration" in ancestor)) return ancestor.kind === "external" ? [] : this.#of(ancestor, name);
      const { file, declaration } = ancestor;
      const via = viaOf(ancestor, receiver, superOf);
      return (file.membersOf(declaration).get(name) ?? []).flatMap((member) => {
        const values = evaluator.declared(file, member, this.#bindingsFor(ancestor, receiver), via);
        return member.isDefault && mayHide(evaluator, ancestors.slice(0, position), name)
          ? asGuesses(values)
          : values;
      });
    });
    return ancestors.some(isForeign) ? [...found, ...EXTERNAL] : found;
  }

  /** The same values, with only the listed members or with all but those. */
  filtered(values: Values, how: "pick" | "omit", names: readonly string[]): Values {
    const isHidden = (name: string) => names.includes(name) === (how === "omit");
    return values.map((value) =>
      "declaration" in value ? { ...value, hides: (name) => isHidden(name) || !!value.hides?.(name) } : value,
    );
  }

  /** A value and its ancestors, in the order in which they are searched. */
  lineage(holder: Holder): Values {
    const open = this.#open(holder);
    if (!holder.declaration.bases && !this.evaluator.semantics.extensionName && !open) return [holder];
    let lineage = this.#lineages.get(holder);
    if (!lineage) {
      this.#lineages.set(holder, [holder]);
      lineage = [holder, ...this.evaluator.bounded(() => this.#ancestors(holder))];
      if (open)
        lineage = [...this.evaluator.bounded(() => this.#lineagesOf(open.prepended(holder))), ...lineage];
      this.#lineages.set(holder, lineage);
    }
    return lineage;
  }

  #of(owner: Value, name: string): Values {
    switch (owner.kind) {
      case "external":
        if (owner.libraries) return this.evaluator.libraries.memberOf(owner, name);
        return owner === DROPPED ? [owner] : EXTERNAL;
      case "module":
        return this.evaluator.modules.exported(owner.unit, name);
      case "tuple":
        if (name !== PROTOCOL.element && name !== PROTOCOL.item) return this.#ofTuple(owner, name);
        return this.evaluator.bounded(() => expand(owner.items, (item) => item()));
      default:
        if (name === PROTOCOL.itself)
          return owner.kind === "declared" && owner.declaration.role === "function" ? [owner] : NOTHING;
        if (name === this.evaluator.semantics.prototypeMember && owner.kind === "declared")
          return this.evaluator.calls.construct([owner], []);
        return this.#declaredOrIndexed(owner, name);
    }
  }

  #ofTuple(tuple: Tuple, name: string): Values {
    const { modules, semantics, types, unbound } = this.evaluator;
    if (semantics.tupleClass === undefined) return EXTERNAL;
    const element = () => this.#of(tuple, PROTOCOL.element);
    return this.of(types.instances(modules.builtin(semantics.tupleClass), [element], unbound), name);
  }

  #declaredOrIndexed(holder: Holder, name: string): Values {
    const found = this.#inherited(holder, name);
    if (this.evaluator.semantics.forwardsMembers && found.length > 0 && !found.some(isInside))
      return this.#forwarded(holder, name) ?? found;
    if (!this.evaluator.semantics.hasIndexSignatures || found.some(isInside) || name.startsWith("_"))
      return found;
    // An object of any type can be passed as a record, so the name may still mean a field of that type.
    const indexed = this.#inherited(holder, PROTOCOL.anyMember).flatMap((each) =>
      each.kind === "declared" ? { ...each, isGuess: true } : [],
    );
    return indexed.length > 0 ? indexed : found;
  }

  #forwarded(holder: Holder, name: string): Values | undefined {
    const found = expand(this.evaluator.force(this.#inherited(holder, PROTOCOL.forward)), (target) =>
      "declaration" in target ? this.#inherited(target, forwardedKey(name)) : NOTHING,
    );
    return found.some(isInside) ? found : undefined;
  }

  #inherited(holder: Holder, name: string): Values {
    if (holder.hides?.(name)) return NOTHING;
    this.evaluator.trace.names.add(name);
    const { superOf, superIn, declaration } = holder;
    if (declaration.role === "object" && declaration.bases && this.evaluator.semantics.spreadsUnions)
      return this.#ownOrSpread(holder, name);
    const receiver = superOf ?? holder;
    const lineage = this.lineage(receiver);
    let mayBeExternal = false;

    const written = superIn
      ? lineage.findIndex((each) => "declaration" in each && each.declaration === superIn)
      : -1;
    const searched = superOf ? lineage.slice(Math.max(written, lineage.indexOf(superOf)) + 1) : lineage;
    for (const ancestor of searched) {
      if (ancestor.kind === "declared" || ancestor.kind === "instance") {
        if (ancestor.hides?.(name)) continue;
        const found = this.#own(ancestor, name, receiver, viaOf(ancestor, receiver, superOf));
        if (found.length > 0) {
          const earlier =
            mayBeExternal && !isForeign(ancestor) ? searched.slice(0, searched.indexOf(ancestor)) : NOTHING;
          return mayHide(this.evaluator, earlier, name) ? asGuesses(found) : found;
        }
        mayBeExternal ||= ancestor.file.id === undefined;
      } else if (ancestor.kind === "external") mayBeExternal = true;
      else {
        const found = this.#of(ancestor, name);
        if (found.length > 0) return found;
      }
    }
    // A builtin's element may be unknown, but any other member of it is the language's own.
    return mayBeExternal && !isProtocol(name) ? EXTERNAL : NOTHING;
  }

  #ownOrSpread(holder: Holder, name: string): Values {
    const { evaluator } = this;
    const { file, declaration, bindings } = holder;
    let found = this.#own(holder, name, holder, "receiver");
    // An object can be spread into its own next value, as in `state = { ...state }`.
    if (found.length > 0 || this.#spreading.has(holder)) return found;

    this.#spreading.add(holder);
    for (const base of declaration.bases ?? []) {
      const spread = evaluator.bounded(() => this.of(evaluator.read(file, base, bindings), name));
      if (spread.length > 0) found = spread;
      if (spread.some((value) => isInside(value) && !("isGuess" in value))) break;
    }
    this.#spreading.delete(holder);
    return found;
  }

  #own(holder: Holder, name: string, receiver: Holder, via: Via): Values {
    const { evaluator } = this;
    const { file, declaration } = holder;
    const members = declaration.members && file.membersOf(declaration).get(name);
    if (members) {
      const bindings = this.#bindingsFor(holder, receiver);
      return expand(onSide(members, receiver), (member) => evaluator.declared(file, member, bindings, via));
    }
    const added = this.#open(holder)?.own(holder, name);
    if (added?.length) {
      // In a module that extends a class, `self` is that class and not an instance of it.
      const isExtension = holder.kind !== receiver.kind;
      const bindings = isExtension ? this.#withSelf(holder, receiver) : this.#bindingsFor(holder, receiver);
      return added.map((member) => ({ ...member, bindings, via }));
    }
    if (evaluator.semantics.extensionName) return evaluator.extensions.members(holder, name, via);
    if (!evaluator.semantics.detachedMethods || declaration.role !== "class") return NOTHING;

    const methods = evaluator.modules.besides(file, `${declaration.name}.${name}`, via);
    if (!declaration.typeParameters) return methods;
    const bindings = evaluator.types.byPosition(holder);
    return methods.map((method) => (method.kind === "declared" ? { ...method, bindings } : method));
  }

  #open({ declaration }: Holder): OpenClasses | undefined {
    return declaration.role === "class" ? this.evaluator.openClasses : undefined;
  }

  /** Lets an inherited method that returns `this` return the subclass. */
  #bindingsFor(holder: Holder, receiver: Holder): Bindings {
    const isPlain = holder === receiver && !holder.declaration.typeParameters;
    const [instance] =
      receiver.kind === "instance" ? [receiver] : this.evaluator.types.plainInstance(receiver);
    if (isPlain || !instance || holder.declaration.role === "object") return holder.bindings;
    return this.#withSelf(holder, instance);
  }

  #withSelf(holder: Holder, instance: Holder): Bindings {
    let byHolder = this.#receiverBindings.get(instance);
    if (!byHolder) this.#receiverBindings.set(instance, (byHolder = new Map()));
    let bindings = byHolder.get(holder);
    if (!bindings)
      byHolder.set(
        holder,
        (bindings = new Bindings(holder.bindings, undefined, { owner: holder.declaration, instance })),
      );
    return bindings;
  }

  #ancestors(holder: Holder): Values {
    const { semantics, extensions } = this.evaluator;
    const added = semantics.extensionName ? extensions.supertypes(holder) : NOTHING;
    const parents = this.#open(holder)?.parents(holder) ?? [
      ...added.filter(isOwnPart),
      ...this.#parents(holder),
      ...added.filter((value) => !isOwnPart(value)),
    ];
    const lineages = this.#lineagesOf(parents);

    if (semantics.inheritance === "linearized") {
      // A shared ancestor comes after all that inherit from it.
      return withoutRepeats(lineages.toReversed()).reverse().slice(0, MAX_ANCESTORS);
    }
    return withoutRepeats([...parents, ...lineages]).slice(0, MAX_ANCESTORS);
  }

  #lineagesOf(values: Values): Values {
    return values.flatMap((value) => ("declaration" in value ? this.lineage(value) : [value]));
  }

  #parents({ file, declaration, bindings }: Holder): Values {
    return basesOf(this.evaluator, file, declaration, bindings).filter(
      (value) => !("declaration" in value) || value.declaration !== declaration,
    );
  }
}

/** An extension can hold its members in an object, which then comes before the type's real supertypes. */
function isOwnPart(value: Value): boolean {
  return value.kind === "declared" && value.declaration.role === "object";
}

/** A class and its instances may each have a member of one name. */
function onSide(members: readonly Declaration[], receiver: Holder): readonly Declaration[] {
  if (members.length === 1) return members;
  const wantsStatic = receiver.kind === "declared" && receiver.declaration.role === "class";
  const matching = members.filter((member) => (member.isStatic ?? false) === wantsStatic);
  return matching.length > 0 ? matching : members;
}

function withoutRepeats(values: Values): Value[] {
  const seen = new Set<unknown>();
  return values.filter((value) => {
    const identity =
      "declaration" in value ? value.declaration : ("baseName" in value && value.baseName) || value;
    return !seen.has(identity) && seen.add(identity);
  });
}

function viaOf(ancestor: Holder, receiver: Holder, superOf: Holder | undefined): Via {
  if (superOf) return "super";
  return ancestor === receiver ? "receiver" : "inheritance";
}
