import { folderOf, nearestTo } from "../../languages/paths.js";
import type { Model, SymbolRow, TracedRoute } from "../../model/model.js";
import type { Handler } from "../../tracer/handlers.js";

/** Languages spell one name in several ways: `UsersController` is in `users_controller.rb`. */
const plain = (part: string) => part.toLowerCase().replace(/[_-]/g, "");

/**
 * The symbol that a name such as `admin.users.index` means. The part before the last must be the symbol's
 * owner, file or folder. The other parts only choose among symbols of one name, and then the nearest to `from` wins.
 */
export function locate(
  model: Model,
  name: string,
  from: string,
  isCandidate: (path: string) => boolean,
): SymbolRow | undefined {
  const parts = name.split(".");
  const own = parts.pop() ?? "";
  const qualifiers = parts.map(plain);

  const scored = model.symbols
    .where({ name: own, isLocal: false })
    .filter(({ path }) => isCandidate(path))
    .map((symbol) => {
      const places = symbol.path.replace(/\.\w+$/, "").split("/");
      const trail = [...places, ...symbol.qualifiedName.split(/\.|::|\\/).slice(0, -1)].map(plain);
      const isOwned = qualifiers.length === 0 || trail.includes(qualifiers.at(-1) ?? "");
      const matches = qualifiers.filter((qualifier) => trail.includes(qualifier)).length;
      // With as many matches, `users` is `users.rb` rather than `admin/users.rb`.
      return {
        symbol,
        score: isOwned ? matches - (qualifiers.length > 0 ? places.length / 100 : 0) : -Infinity,
      };
    });
  const best = Math.max(-1, ...scored.map(({ score }) => score));
  const symbols = scored.filter(({ score }) => score === best).map(({ symbol }) => symbol);

  const folder = nearestTo(
    from,
    symbols.map(({ path }) => folderOf(path)),
  );
  const nearest = symbols.filter(({ path }) => folderOf(path) === folder);
  const here = nearest.filter(({ path }) => path === from);
  const left = here.length > 0 ? here : nearest;
  return new Set(left.map(({ path, qualifiedName }) => `${path} ${qualifiedName}`)).size === 1
    ? left[0]
    : undefined;
}

/** A handler's symbol in the index; or, for a function written in place, only its lines. */
export function placeHandler(
  model: Model,
  sources: { locate(name: string, from: string): SymbolRow | undefined },
  { label, definition, wanted, isExact }: Handler,
  from: string,
): Pick<TracedRoute, "handler" | "symbol"> {
  const name = definition?.name || (label.split(".").at(-1) ?? "");
  const symbol = definition
    ? model.symbols
        .where({ name })
        .findLast(
          ({ path, startLine, endLine }) =>
            path === definition.path && startLine <= definition.line && definition.line <= endLine,
        )
    : wanted && sources.locate(wanted, from);
  if (symbol && (!isExact || plain(symbol.qualifiedName) === plain(wanted ?? "")))
    return { handler: { ...symbol, name: symbol.qualifiedName }, symbol: symbol.id };
  // A wrapper's name says nothing of a function that is written within its call.
  const isInPlace = definition?.path === from && !definition.name;
  return { handler: { ...definition, name: isInPlace ? "" : definition?.name || label }, symbol: undefined };
}
