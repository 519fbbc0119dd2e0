// What holds several routes: a table, whose routes are independent, and a class, whose handlers share its members.
import { fileIdOf } from "../../facts/symbol-ids.js";
import { FRAMEWORKS } from "../../frameworks/catalog.js";
import type { Hook } from "../../frameworks/descriptor.js";
import { symbolsWithin, typesAbove, typesBelow } from "../../model/hierarchy.js";
import { groupBy } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { ownerOf } from "../../model/relatives.js";
import { symbolsIn } from "../../model/symbols.js";
import { isServed } from "../../tracer/route-rules.js";
import { textOf } from "./fixtures.js";
import type { Link } from "./reverse-graph.js";

const routesOf = memoize((model) => {
  const all = model.routes().filter(isServed);
  const frameworks = new Set(all.map(({ framework }) => framework));
  const handlers = all.map(({ handler }) => handler);
  return {
    declared: groupBy(all, ({ path }) => path),
    handlers: groupBy(handlers, ({ path }) => path),
    hooks: FRAMEWORKS.flatMap(({ name, family, hooks = [] }) =>
      frameworks.has(name) ? hooks.map((hook) => ({ ...hook, family })) : [],
    ),
  };
});

/**
 * Whether routes are declared in a variable's value, as in `urlpatterns`. It depends on each of their handlers, but a
 * route that is added to it later depends on none of them.
 */
export function isTableOfRoutes(model: Model, symbol: SymbolRow): boolean {
  const { kind, path, startLine, endLine, qualifiedName } = symbol;
  if (kind !== "variable" && kind !== "constant") return false;
  return (routesOf(model).declared.get(path) ?? []).some(
    ({ line, handler }) => startLine <= line && line <= endLine && handler.name !== qualifiedName,
  );
}

/** The handlers and their helpers through which a framework may run a symbol, given the symbol's `uses`. */
export function handlersUsing(model: Model, symbol: SymbolRow, uses: readonly Link[]): Link[] {
  if (routesOf(model).handlers.size === 0) return [];
  const methods = [
    ...throughHook(model, symbol),
    // A class's own lines name its filters and guards, as `before_action` and `@UseGuards` do.
    ...uses.flatMap(({ source, relation }) =>
      relation === "extends" ? [] : (controllersIn(model, fileIdOf(source)).get(source) ?? []),
    ),
  ];
  return methods
    .filter(({ id }) => id !== symbol.id)
    .map(({ id, line }) => ({ source: id, line, relation: "implicit" }));
}

/** The handlers of each class in a file, by its id. */
const controllersIn = memoize((model, file: number) => {
  const hasHandlers = routesOf(model).handlers.has(model.files.withId(file)?.path);
  const handlers = hasHandlers
    ? symbolsIn(model, file).filter((each) => each.kind === "method" && isHandler(model, each))
    : [];
  return groupBy(handlers, (each) => ownerOf(model, each)?.id);
});

function isHandler(model: Model, { path, qualifiedName }: SymbolRow): boolean {
  return (routesOf(model).handlers.get(path) ?? []).some(({ name }) => name === qualifiedName);
}

function hookOf(model: Model, member: SymbolRow): Hook | undefined {
  return routesOf(model).hooks.find(({ name, family }) => family === member.family && name.test(member.name));
}

/** Where a route's handler is a whole class: whether it leaves out a member, which only the class's other routes run. */
export function isPassedOver(
  model: Model,
  member: SymbolRow,
  method: string,
  handler: { line?: number },
): boolean {
  if (method === "ANY" || member.name === member.qualifiedName || handler.line === member.line) return false;
  const methods = hookOf(model, member)?.methods;
  const isForOthers = methods ? !methods.test(method) : isHandler(model, member);
  return isForOthers && ownerOf(model, member)?.line === handler.line;
}

function throughHook(model: Model, member: SymbolRow): SymbolRow[] {
  const hook = hookOf(model, member);
  const owner = hook && member.name !== member.qualifiedName ? ownerOf(model, member) : undefined;
  if (!hook || owner?.kind !== "class") return [];
  // A mixin may give a view its hook, and another its actions.
  const below = typesBelow(model, owner);
  const types = new Set(below.flatMap((type) => [type, ...typesAbove(model, type)]));
  const { through } = hook;
  const methods = through === "none" ? [] : [...types].flatMap((type) => symbolsWithin(model, type));
  const heirs = below.filter((type) => type.id !== owner.id && isHandler(model, type));
  const handlers = methods.filter((each) => isHandler(model, each));
  if (!(through instanceof RegExp)) return [...heirs, ...handlers];
  const callers = methods.filter(
    (each) => each.kind === "method" && through.test(textOf(model, each, each.line, each.endLine)),
  );
  return handlers.length > 0 ? [...heirs, ...callers] : heirs;
}
