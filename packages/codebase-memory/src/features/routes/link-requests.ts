import { folderOf, isWithin } from "../../languages/paths.js";
import { cached } from "../../model/lists.js";
import type { Place } from "../../tracer/table.js";
import type { TracedRequest } from "../../tracer/requests/client-rules.js";
import { UNKNOWN_PART } from "../../tracer/texts.js";
import { MAX_GUESSES, RouteMatcher, type Match, type ServedRoute } from "./route-matcher.js";
import { mayGetPrefix, pathOf } from "./urls.js";

export interface RequestLink extends Match, Place {
  /** The request's own method, which chooses among the methods of a class that takes them all. */
  method: string;
}

export const keyOf = ({ path, line }: Place) => `${path}:${line}`;

/**
 * Links each request to its route, at the innermost call that decides the route. That is the `fetch` in
 * `getUser(id)`, but the caller of `get(path)`.
 */
export function linkRequests(
  requests: readonly TracedRequest[],
  application: RouteMatcher,
  routesOfTests: readonly ServedRoute[],
  isTest: (path: string) => boolean,
): RequestLink[] {
  const declarations = new Set([...application.routes, ...routesOfTests].map(keyOf));
  const matchersFor = matchersOf(application, routesOfTests, requests);
  const linked = requests.flatMap((request) => {
    const [place, ...inner] = request.via;
    if (!place || (request.isGuessed && declarations.has(keyOf(place)))) return [];
    const from = { path: place.path, isTest: isTest(place.path) };
    const links = matchersFor(from).reduce<RequestLink[]>(
      (found, matcher) => (found.length > 0 ? found : linksOf(request, matcher, place, from)),
      [],
    );
    return [{ key: keyOf(place), inner: inner.map(keyOf).filter((key) => key !== keyOf(place)), links }];
  });

  const own = new Map<string, RequestLink[]>();
  for (const { key, links } of linked) cached(own, key, () => []).push(...links);
  const serves = (key: string, { route }: RequestLink) => own.get(key)?.some((each) => each.route === route);
  // A call is a mere wrapper if its callers send it to other routes than the one that it seems to name.
  const wrappers = new Map<string, Set<ServedRoute>>();
  for (const { inner, links } of linked)
    for (const key of inner)
      for (const link of links.filter((each) => each.certain && !serves(key, each)))
        cached(wrappers, key, () => new Set<ServedRoute>()).add(link.route);
  // A caller that passes an unknown word to a wrapper of many routes may mean any of them.
  const isOneOfMany = (key: string, link: RequestLink) =>
    (wrappers.get(key)?.size ?? 0) > MAX_GUESSES && serves(key, link);
  const isDecidedAt = (key: string, link: RequestLink) =>
    !wrappers.has(key) &&
    own.get(key)?.some((each) => each.route === link.route && (each.certain || !link.certain));

  return linked.flatMap(({ key, inner, links }) =>
    wrappers.has(key)
      ? []
      : links.filter((link) => !inner.some((each) => isDecidedAt(each, link) || isOneOfMany(each, link))),
  );
}

function linksOf(
  { methods, urls, isGuessed }: TracedRequest,
  matcher: RouteMatcher,
  place: Place,
  from: { path: string; isTest: boolean },
): RequestLink[] {
  const using = (wanted: readonly string[]) =>
    wanted.flatMap((method) =>
      urls.flatMap((url) => {
        const isOpen = mayGetPrefix(url, urls, from.isTest) && matcher.servesUnderPrefix(method, url);
        return matcher
          .match(method, isOpen ? UNKNOWN_PART + pathOf(url) : url, from)
          .map(({ route, certain }) => ({
            ...place,
            method,
            route,
            certain: certain && !isGuessed,
            sent: pathOf(url),
          }));
      }),
    );
  const known = methods.filter((method) => !method.includes(UNKNOWN_PART));
  const named = using(known);
  const links = named.length > 0 || known.length === methods.length ? named : using([UNKNOWN_PART]);
  // Where a branch gives the URL with and without its prefix, the form that fits is the one that is used.
  const sure = links.filter(({ certain }) => certain);
  const fitting = links.filter(
    ({ certain, route, sent }) =>
      certain ||
      !sure.some((each) => each.route === route || each.sent.endsWith(sent) || sent.endsWith(each.sent)),
  );
  // Where one condition chooses both the method and the URL, some of their pairs are never sent.
  const routes = new Set(fitting.map(({ route }) => route));
  const isMixed = known.length > 1 && routes.size > known.length;
  // Options that cannot be read may choose another method of the same path.
  const mayDiffer =
    known.length < methods.length && using([UNKNOWN_PART]).some(({ route }) => !routes.has(route));
  return isMixed || mayDiffer ? fitting.map((link) => ({ ...link, certain: false })) : fitting;
}

/** A test asks the router that it builds, then the application, and then the routers that its helpers build. */
function matchersOf(
  application: RouteMatcher,
  routesOfTests: readonly ServedRoute[],
  requests: readonly TracedRequest[],
): (from: { path: string; isTest: boolean }) => RouteMatcher[] {
  const requesting = new Set(requests.map(({ via }) => via[0]?.path));
  const known = new Map<string, RouteMatcher[]>();
  return ({ path, isTest }) =>
    !isTest
      ? [application]
      : cached(known, path, () => [
          new RouteMatcher(routesOfTests.filter(({ home }) => home === path)),
          application,
          new RouteMatcher(
            routesOfTests.filter(
              ({ home }) =>
                folderOf(home) === folderOf(path) ||
                (!requesting.has(home) && isWithin(path, folderOf(folderOf(home)))),
            ),
          ),
        ]);
}
