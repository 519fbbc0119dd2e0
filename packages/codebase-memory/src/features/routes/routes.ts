import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Model, Route, RouteSetting, UnreadRoutes } from "../../model/model.js";
import { unlinkedTo } from "./request-gaps.js";
import { requesterFinder, type Requester } from "./requesters.js";
import { fitOf, patternsOf } from "./url-patterns.js";

export interface ListedRoute extends Route {
  /** The first of the places in the project that request it. */
  requests: Page<Requester>;
}

export interface Routes extends Page<ListedRoute> {
  /** How many there are in the project, whatever the pattern. */
  totalWithoutFilters: number;
  /** False if the program was too large to trace to its end. */
  complete: boolean;
  settings: Page<RouteSetting>;
  unread: Page<UnreadRoutes>;
  /** The places that may request one of the matching routes, and could not be followed to it. */
  unlinked: Page<{ path: string; line: number }>;
}

const MAX_NOTES = 10;

export function routes(model: Model, pattern: string | undefined, request: PageRequest): Routes {
  const all = model.routes();
  const terms = pattern?.trim().split(/\s+/) ?? [];
  const found = all.filter((route) => terms.every((term) => matches(route, term)));
  const { isComplete = false, hasAllRequests = false, settings = [], unread = [] } = model.routesState ?? {};
  const shown = page(found, request);
  const requestersOf = requesterFinder(model);
  const items = shown.items.map((route) => ({ ...route, requests: requestersOf(route) }));
  return {
    ...shown,
    items,
    totalWithoutFilters: all.length,
    complete: isComplete && hasAllRequests,
    settings: page(settings, { limit: MAX_NOTES }),
    unread: page(unread, { limit: MAX_NOTES }),
    unlinked: page(unlinkedTo(model, found), { limit: MAX_NOTES }),
  };
}

const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY|WS|PAGE)$/i;

/** A term is a method; a path that the route would serve; or text in its path, its handler or its file. */
function matches({ method, route, handler, path }: Route, term: string): boolean {
  if (METHOD.test(term))
    return method === term.toUpperCase() || (method === "ANY" && !/^(ws|page)$/i.test(term));
  if (term.startsWith("/")) return holds(route, term) || serves(route, term);
  return [route, handler.name, handler.path ?? path].some((text) => holds(text, term));
}

/** `*` stands for any text. */
function holds(text: string, term: string): boolean {
  const lower = text.toLowerCase();
  let from = 0;
  for (const piece of term.toLowerCase().split("*")) {
    const at = lower.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return true;
}

function serves(route: string, url: string): boolean {
  const given = url
    .replace(/[?#].*/, "")
    .split("/")
    .filter(Boolean);
  return patternsOf(route).some(({ isOpen, segments }) =>
    fitOf(isOpen ? given.slice(-segments.length) : given, segments),
  );
}
