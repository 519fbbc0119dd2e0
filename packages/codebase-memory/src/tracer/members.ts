import { methodOf } from "./builtins.js";
import type { Scope } from "./scope.js";
import { Router } from "./table.js";
import type { Tracer } from "./tracer.js";
import { derive, force, is, lazy, native, outside, objectOf } from "./values.js";
import type { Class, Closure, Known, Outside, ObjectValue, Value } from "./values.js";

const MAX_ANCESTORS = 30;

/** Finds the members of objects, classes and routers. */
export class Members {
  readonly #owners = new Map<Scope, Class>();

  constructor(private readonly tracer: Tracer) {}

  own(type: Class): void {
    this.#owners.set(type.scope, type);
  }

  ownerOf(scope: Scope): Class | undefined {
    return this.#owners.get(scope);
  }

  of(owner: Value, name: string): Value {
    return derive([owner], ([known]) => this.#find(known, name));
  }

  /** A member that is about to be called, in the file at `path`. */
  method(owner: Value, name: string, path: string): Value {
    const found = this.of(owner, name);
    if (found !== undefined || !is(owner, "router") || !this.tracer.dialect.hasExtensionMethods) return found;
    const extension = this.tracer.modules.defined(outside(name), path);
    // The framework's other methods configure what they are called on, and return it.
    return native((call) =>
      is(extension, "function") ? call.invoke(extension, owner, ...call.args) : owner,
    );
  }

  /** A method that the project's own subclass of a router defines. */
  override(router: Router, name: string): Closure | undefined {
    const method = router.type && this.inherited(router.type, name);
    return is(method, "function") ? { ...method, self: router } : undefined;
  }

  /** Where an assignment to a member goes. */
  fieldsOf(owner: Value): Map<string, Value> | undefined {
    if (is(owner, "object") || is(owner, "router")) return owner.fields;
    if (is(owner, "module")) return this.tracer.modules.variablesOf(owner);
    return is(owner, "class") ? owner.scope.variables : undefined;
  }

  /** A class's own member or an ancestor's. In some languages a method stands beside its type, as `Type.method`. */
  inherited(type: Class, name: string): Value {
    for (const { scope, code } of this.lineage(type, (each) => each.scope.variables.has(name))) {
      if (scope.variables.has(name)) return scope.variables.get(name);
      const detached = `${code.name}.${name}`;
      const home = scope.holding(detached) ?? this.tracer.modules.sibling(scope, detached);
      if (home) return home.variables.get(detached);
    }
    return undefined;
  }

  /** A class and its ancestors in the project, nearest first, up to the first one that `suffices` accepts. */
  lineage(type: Class, suffices?: (type: Class) => boolean): Class[] {
    const found = new Set([type]);
    for (const each of found) {
      if (suffices?.(each) || found.size > MAX_ANCESTORS) break;
      for (const base of each.bases.map(force)) if (is(base, "class")) found.add(base);
    }
    return [...found];
  }

  outsideBases(type: Class): Outside[] {
    return this.lineage(type).flatMap(({ bases }) => bases.map(force).filter((base) => is(base, "outside")));
  }

  /** What `super` is in a method of the class whose members `scope` holds. */
  superOf(scope: Scope, self: Value): Value {
    const member = (name: string): Value => {
      const type = this.ownerOf(scope);
      if (!type) return undefined;
      for (const base of type.bases.map(force)) {
        const found = is(base, "class") ? this.inherited(base, name) : undefined;
        if (found !== undefined) return bound(found, self);
      }
      if (!is(self, "router")) return undefined;
      if (name !== this.tracer.dialect.constructorName) return frameworkMethod(self, name);
      return native((call) => {
        const made = this.outsideBases(type).map((base) => this.tracer.calls.apply(base, call));
        self.prefix = made.find((value) => is(value, "router"))?.prefix ?? self.prefix;
        return undefined;
      });
    };
    return { kind: "native", member };
  }

  /** A value of which only the type is known. */
  instance(typeOf: () => Value, scope: Scope): Value {
    const made = (type: Known): Value => {
      if (is(type, "class")) return this.tracer.instanceOf(type);
      if (is(type, "native")) return type;
      if (!is(type, "outside")) return undefined;
      for (const framework of this.tracer.frameworks) {
        const role = Object.entries(framework.types ?? {}).find(([name]) => name === type.name)?.[1];
        if (role) return this.tracer.table.add(new Router(framework, role));
      }
      return undefined;
    };
    // A field's type may be declared after the field.
    return scope.kind === "class" && this.tracer.dialect.modules === "package"
      ? lazy(() => made(force(typeOf())))
      : derive([typeOf()], ([type]) => made(type));
  }

  /** A struct's literal, whose fields may be given by position. */
  typed(record: ObjectValue, type: Value): Value {
    return derive([type], ([known]) => {
      if (is(known, "native")) return known;
      if (!is(known, "class")) return record;
      const names = [...known.scope.variables.keys()];
      const fields = [...record.fields].map(([key, value]) => [names[Number(key)] ?? key, value] as const);
      return this.tracer.calls.noteLiteral(known, objectOf(fields, known));
    });
  }

  #find(owner: Known, name: string): Value {
    if (typeof owner === "string" || is(owner, "list")) return methodOf(owner, name);
    if (typeof owner !== "object") return undefined;
    // CommonJS has no default export but the module itself.
    const itself = name === "default" && this.tracer.dialect.modules === "exports" ? owner : undefined;

    switch (owner.kind) {
      case "module":
        return this.tracer.modules.member(owner, name);
      case "outside":
        return itself ?? (owner.name ? this.tracer.outside(`${owner.name}.${name}`) : undefined);
      case "native":
        return itself ?? owner.member?.(name);
      case "function":
        return itself;
      case "class":
        return bound(this.inherited(owner, name), owner) ?? itself;
      case "router":
        // A subclass that overrides such a property, as REST framework's `urls`, adds to the routes that it has.
        if (owner.framework.properties?.includes(name)) return owner;
        return (
          this.override(owner, name) ?? frameworkMethod(owner, name) ?? this.#field(owner, name) ?? itself
        );
      case "object":
        return this.#field(owner, name) ?? this.#promoted(owner, name) ?? methodOf(owner, name) ?? itself;
    }
  }

  #field(owner: ObjectValue | Router, name: string): Value {
    if (owner.fields.has(name)) return bound(owner.fields.get(name), owner);
    const found = owner.type && this.inherited(owner.type, name);
    if (is(found, "function") && found.code.isGetter)
      return this.tracer.defer(() =>
        this.tracer.at(found.scope.path, found.code.line).invoke(bound(found, owner)),
      );
    const isStructField = is(found, "lazy") && this.tracer.dialect.modules === "package";
    return bound(isStructField ? force(found) : found, owner);
  }

  /** A method of a router that a struct embeds. */
  #promoted(owner: ObjectValue, name: string): Value {
    if (!owner.type || this.tracer.dialect.modules !== "package") return undefined;
    const embedded = this.outsideBases(owner.type).map((base) =>
      this.#field(owner, base.name.split(".").at(-1) ?? ""),
    );
    const router = embedded.find((value) => is(value, "router"));
    return router && frameworkMethod(router, name);
  }
}

function frameworkMethod(router: Router, name: string): Value {
  const { methods = {}, properties = [] } = router.framework;
  if (properties.includes(name)) return router;
  const method = Object.hasOwn(methods, name) ? methods[name] : undefined;
  return method && native((call) => method(router, call));
}

function bound(value: Value, self: Value): Value {
  return is(value, "function") && value.code.receiver && value.self === undefined
    ? { ...value, self }
    : value;
}
