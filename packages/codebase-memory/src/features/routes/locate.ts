import { folderOf, nearestTo } from "../../languages/paths.js";
import type { SymbolRow } from "../../model/model.js";
import type { SymbolTable } from "../../store/symbols.js";
import type { Handler } from "./trace/handlers.js";

export type Located = SymbolRow;

/** Languages spell one name in several ways: `UsersController` is in `users_controller.rb`. */
const plain = (part: string) => part.toLowerCase().replace(/[_-]/g, "");

/**
 * The symbol that a name such as `admin.users.index` means. The part before the last must be the symbol's
 * owner, file or folder; the others only choose among namesakes, as nearness to `from` then does.
 */
export function locate(
  table: SymbolTable,
  name: string,
  from: string,
  isCandidate: (path: string) => boolean,
): Located | undefined {
  const parts = name.split(".");
  const own = parts.pop() ?? "";
  const qualifiers = parts.map(plain);

  const scored = table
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

export interface PlacedHandler {
  name: string;
  place?: { path: string; line: number; endLine: number };
  symbol?: number;
}

/** A handler's symbol in the index; or, for a function written in place, only its lines. */
export function placeHandler(
  table: SymbolTable,
  sources: { locate(name: string, from: string): Located | undefined },
  { label, definition, wanted, isExact }: Handler,
  from: string,
): PlacedHandler {
  const name = definition?.name || (label.split(".").at(-1) ?? "");
  const symbol = definition
    ? table
        .where({ name })
        .findLast(
          ({ path, startLine, endLine }) =>
            path === definition.path && startLine <= definition.line && definition.line <= endLine,
        )
    : wanted && sources.locate(wanted, from);
  if (symbol && (!isExact || plain(symbol.qualifiedName) === plain(wanted ?? "")))
    return { name: symbol.qualifiedName, place: symbol, symbol: symbol.id };
  // A wrapper's name says nothing of a function that is written within its call.
  const isInPlace = definition?.path === from && !definition.name;
  return { name: isInPlace ? "" : definition?.name || label, place: definition };
}
