import type { UnreadRouter } from "../../frameworks/unread-routers.js";
import type { UnreadRoutes } from "../../model/model.js";
import { textOf, type Tracing } from "./signs.js";

/**
 * The first place at which each of the `routers` is set up. One that generates code may have left it in the project,
 * where its routes were traced like any others.
 */
export function unreadAmong(
  tracing: Tracing,
  routers: readonly UnreadRouter[],
  signs: ReadonlyMap<string, readonly string[]>,
  routes: readonly { path: string }[],
): UnreadRoutes[] {
  return routers.flatMap(({ name, sign, cause }): UnreadRoutes[] => {
    const paths = [...signs].flatMap(([path, found]) => (found.includes(name) ? path : []));
    const [path] = paths;
    const isGenerated = (file: string) => /^\/\/ Code generated /m.test(textOf(tracing, file));
    const declaring = new Set(routes.map((route) => route.path));
    if (path === undefined || paths.some((each) => declaring.has(each) && isGenerated(each))) return [];
    const text = textOf(tracing, path);
    const line = text.slice(0, Math.max(0, text.search(sign))).split("\n").length;
    return [{ name, path, line, cause: cause ?? "framework" }];
  });
}
