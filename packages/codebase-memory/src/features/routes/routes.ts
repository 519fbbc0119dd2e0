import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Model, Route, RouteSetting, UnreadRoutes } from "../../model/model.js";
import { placesNaming, spellingsOf, type NamingPlace } from "./naming-places.js";
import { unlinkedTo } from "./request-gaps.js";
import { requesterFinder, type Requester } from "./requesters.js";
import { fitOf, patternsOf } from "./url-patterns.js";

export interface ListedRoute extends Route {
  /** The first of the places in the project that request it. */
  requests: Page<Requester>;
  /** The first of the other places that ask for its URL by its name. They are sought only if the list has few names. */
  namedAt?: Page<NamingPlace>;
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
const MAX_NAMES = 5;
const MAX_NAMING = 20;

export function routes(model: Model, pattern: string | undefined, request: PageRequest): Routes {
  const all = model.routes();
  const terms = pattern?.trim().split(/\s+/) ?? [];
  const found = all.filter((route) => terms.every((term) => matches(route, term)));
  const { isComplete = false, hasAllRequests = false, settings = [], unread = [] } = model.routesState ?? {};
  const shown = page(found, request);
  const requestersOf = requesterFinder(model);
  const hasFewNames = new Set(found.flatMap(({ name }) => name ?? [])).size <= MAX_NAMES;
  const items = shown.items.map((route): ListedRoute => {
    const requests = requestersOf(route);
    if (!hasFewNames || !route.name) return { ...route, requests };
    const listed = found.flatMap((each) => (each.name === route.name ? requestersOf(each).items : []));
    const others = placesNaming(model, route).filter(
      ({ path, line }) => !listed.some((each) => each.path === path && each.line === line),
    );
    return { ...route, requests, namedAt: page(others, { limit: MAX_NAMING }) };
  });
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

/** A term is a method; a path that the route would serve; or text in its path, its name, its handler or its file. */
function matches(whole: Route, term: string): boolean {
  const { method, route, name = "", handler, path } = whole;
  if (METHOD.test(term))
    return method === term.toUpperCase() || (method === "ANY" && !/^(ws|page)$/i.test(term));
  if (term.startsWith("/")) return holds(route, term) || serves(route, term);
  const texts = [route, name, handler.name, handler.path ?? path];
  return spellingsOf(whole).includes(term) || texts.some((text) => holds(text, term));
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
