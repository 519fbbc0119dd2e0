import { FAMILIES } from "../../languages/catalog.js";
import { uniqueBy } from "../../model/lists.js";
import { isServed } from "../../tracer/route-rules.js";
import { UNKNOWN_PART } from "../../tracer/texts.js";
import { filesOf, routesIn } from "./family-routes.js";
import type { Tracing } from "./signs.js";

/**
 * Works out the whole table of routes anew, and the requests that each serves. Only what is known of each single file
 * is kept between runs.
 */
export async function traceRoutes(tracing: Tracing, withRequests: boolean): Promise<void> {
  const results = [];
  for (const { id, routing } of FAMILIES) {
    const files = filesOf(tracing, id).filter(({ isTest }) => !isTest);
    if (routing) results.push(await routesIn(tracing, id, routing, files));
  }
  // A route that is declared both with and without a condition is not conditional, so those without come first.
  const routes = results
    .flatMap((each) => each.routes)
    .sort((a, b) => Number(a.conditional) - Number(b.conditional));
  const served = routes.filter(isServed);
  const requests =
    withRequests && served.length > 0
      ? await (await import("./trace-requests.js")).traceRequests(tracing, served)
      : { links: [], unlinked: [], isComplete: true };
  const stored = routes.map((each) =>
    each.name?.includes(UNKNOWN_PART) ? { ...each, name: undefined } : each,
  );
  tracing.cache.replaceRoutes(stored, requests.links, {
    isComplete: results.every(({ isComplete }) => isComplete),
    hasAllRequests: requests.isComplete,
    settings: uniqueBy(
      routes.flatMap(({ settings }) => settings),
      (setting) => `${setting.name} ${setting.default}`,
    ).map(({ name, default: value }) => ({
      name,
      default: value === undefined || value === UNKNOWN_PART ? null : value,
    })),
    unread: results.flatMap(({ unread }) => unread),
    ...(withRequests && { unlinked: requests.unlinked }),
  });
}
