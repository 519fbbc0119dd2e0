import { cached } from "../../model/lists.js";
import type { UnlinkedRequest } from "../../model/model.js";
import type { TracedRequest } from "../../tracer/requests/client-rules.js";
import { UNKNOWN_PART } from "../../tracer/texts.js";
import { keyOf, type RequestLink } from "./link-requests.js";
import type { RouteMatcher } from "./route-matcher.js";
import { lacksPath, targetOf } from "./urls.js";

/** The requests outside tests that may reach routes to which they have no link. Nothing of their URLs is kept. */
export function unlinkedRequests(
  requests: readonly TracedRequest[],
  links: readonly RequestLink[],
  matcher: RouteMatcher,
  isTest: (path: string) => boolean,
): UnlinkedRequest[] {
  const own = requests.filter(({ via }) => !via.some(({ path }) => isTest(path)));
  const linked = new Map<string, Set<string>>();
  for (const link of links)
    cached(linked, keyOf(link), () => new Set<string>()).add(`${link.route.method} ${link.route.route}`);
  const isVague = ({ urls }: TracedRequest) => urls.some(lacksPath);
  // A wrapper's own URL is unknown, and its callers say what it is.
  const wrappers = new Set(
    own.flatMap(({ via }) => via.map(keyOf).filter((key, _, [first]) => key !== first)),
  );
  const told = new Set(own.flatMap((request) => (isVague(request) ? [] : request.via.map(keyOf))));

  const found = new Map<string, UnlinkedRequest>();
  for (const request of own) {
    const { via, methods, urls } = request;
    const [outermost] = via;
    if (!outermost || wrappers.has(keyOf(outermost))) continue;
    const isOpen = methods.some((method) => method.includes(UNKNOWN_PART));
    const mayReachMore = isOpen || urls.some((url) => targetOf(url, false)?.mayGoOn);
    const reached = new Set(via.flatMap((place) => [...(linked.get(keyOf(place)) ?? [])]));
    if (linked.has(keyOf(outermost)) && !mayReachMore) continue;
    const vague = isVague(request) && reached.size === 0;
    const routes = methods
      .flatMap((method) => urls.flatMap((url) => matcher.mayServe(method, url)))
      .map(({ method, route }) => `${method} ${route}`);
    if (!mayReachMore && routes.some((route) => reached.has(route))) continue;
    const others = routes.filter((route) => !reached.has(route));
    if (!vague && others.length === 0) continue;

    // The URL is lost at the innermost call that no other request passes through.
    const { path, line } = (vague && via.findLast((place) => !told.has(keyOf(place)))) || outermost;
    const entry = cached(found, `${path}:${line}`, () => ({ path, line, methods: [], routes: [] }));
    if (vague) entry.methods = [...new Set([...entry.methods, ...(isOpen ? ["ANY"] : methods)])];
    entry.routes = [...new Set([...entry.routes, ...others])];
  }
  return [...found.values()];
}
