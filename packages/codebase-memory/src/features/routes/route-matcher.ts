import { folderOf, nearestTo } from "../../languages/paths.js";
import { cached } from "../../model/lists.js";
import type { TracedRoute } from "../../model/model.js";
import { UNKNOWN_PART, routeNameIn, type Setting } from "../../tracer/texts.js";
import { routesNamed } from "./route-names.js";
import { fitOf, patternsOf, type Fit, type Pattern } from "./url-patterns.js";
import { API_PREFIX, lacksPath, targetOf, type Target } from "./urls.js";

/** A route, with what only linking needs to know of it. */
export interface ServedRoute extends TracedRoute {
  /** The file that makes the outermost router above it. */
  home: string;
  endLine?: number;
  name?: string;
  isPage?: boolean;
  contextPath?: string;
  takesFormat?: boolean;
  isOrdered?: boolean;
  settings: Setting[];
}

export interface Match {
  route: ServedRoute;
  certain: boolean;
}

/** A guess among more routes than this says nothing. */
export const MAX_GUESSES = 3;

/** Finds the routes that serve a request. */
export class RouteMatcher {
  readonly #patterns: { route: ServedRoute; pattern: Pattern; isForTests?: boolean }[];
  readonly #lackingWords = new Map<string, boolean>();
  readonly #open = new Map<string, ServedRoute[]>();
  readonly #found = new Map<string, Match[]>();

  constructor(readonly routes: readonly ServedRoute[]) {
    this.#patterns = routes.flatMap((route) =>
      servedPaths(route).flatMap(({ path, isForTests }) =>
        patternsOf(path).map((pattern) => ({ route, pattern, isForTests })),
      ),
    );
  }

  /** Where several applications of a repository serve it, the nearest to `from` is meant. */
  match(method: string, url: string, from: { path: string; isTest: boolean }): Match[] {
    const all = cached(this.#found, `${from.isTest} ${method} ${url}`, () =>
      this.#all(method, url, from.isTest),
    );
    const folder = nearestTo(
      from.path,
      all.map(({ route }) => folderOf(route.home)),
    );
    const paths = new Set(all.map(({ route }) => `${route.method} ${route.route}`));
    const near = paths.size === 1 ? all.filter(({ route }) => folderOf(route.home) === folder) : all;
    const handlers = new Set(
      near.map(({ route: { handler } }) => `${handler.path} ${handler.line} ${handler.name}`),
    );
    if (handlers.size > MAX_GUESSES) return [];
    return near.map(({ route, certain }) => ({ route, certain: certain && handlers.size === 1 }));
  }

  /** Whether an unknown part of a URL may be a word of several routes, as `kind` is in `/reports/${kind}`. */
  lacksWord(url: string): boolean {
    return cached(this.#lackingWords, url, () => {
      const target = targetOf(url, false);
      if (!target?.segments.some((each) => each.includes(UNKNOWN_PART))) return false;
      const guesses = this.#patterns.filter(
        ({ route, pattern }) => !route.isPage && fitOf(target.segments, pattern.segments)?.isGuess,
      );
      return new Set(guesses.map(({ route }) => route.route)).size > 1;
    });
  }

  /** The routes that a URL leaves open, if any host may be the project's and an unknown part may hold slashes. */
  mayServe(method: string, url: string): ServedRoute[] {
    const target = lacksPath(url) ? undefined : targetOf(url, false, { anyHost: true });
    if (!target || target.segments.length === 0) return [];
    const { segments: given, isOpen } = target;
    const known = given.findIndex((each) => each.includes(UNKNOWN_PART));
    return cached(this.#open, `${method} ${url}`, () => {
      const candidates = this.#patterns.filter(({ route }) => !route.isPage && takesMethod(route, method));
      const fitting = (fits: (pattern: Pattern) => unknown) =>
        candidates.filter(({ pattern }) => fits(pattern)).map(({ route }) => route);
      const whole = fitting(
        (pattern) =>
          ALIGNMENTS.some((align) => align(target, pattern)?.rank.includes("4")) ||
          (isOpen && fitOf(given, pattern.segments.slice(-given.length))?.rank.includes("4")),
      );
      if (whole.length > 0 || known !== given.length - 1 || known === 0) return whole;
      return fitting(
        ({ segments }) => segments.length > known && fitOf(given.slice(0, known), segments.slice(0, known)),
      );
    });
  }

  #all(method: string, url: string, isInTest: boolean): Match[] {
    const isKnown = !method.includes(UNKNOWN_PART);
    const takes = (route: ServedRoute) => takesMethod(route, method);
    const name = routeNameIn(url);
    if (name !== undefined)
      return routesNamed(this.routes, name)
        .filter(takes)
        .map((route) => ({ route, certain: isKnown }));

    const target = targetOf(url, isInTest);
    if (!target || lacksPath(url)) return [];
    // A page is requested only by a test that spells out its path.
    const candidates = this.#patterns.filter(
      ({ route, isForTests }) =>
        takes(route) && (isInTest || !isForTests) && (!route.isPage || (isInTest && !target.isOpen)),
    );
    for (const [attempt, align] of ALIGNMENTS.entries()) {
      const fits = candidates.flatMap(({ route, pattern }) => {
        const fit = align(target, pattern);
        return fit
          ? [
              {
                ...fit,
                route,
                order: `${Number(!fit.isGuess)}${fit.rank} ${Number(route.method === method)}`,
              },
            ]
          : [];
      });
      const best = fits
        .map(({ order }) => order)
        .sort()
        .at(-1);
      const chosen = fits.filter(({ order }) => order === best);
      const isSure = attempt === 0 && isKnown && (!(target.isOpen || target.mayBeForeign) || isInTest);
      const earlier = fits.filter((fit) => chosen.some((each) => shadows(fit, each)));
      if (earlier.length > 0) return [...earlier, ...chosen].map(({ route }) => ({ route, certain: false }));
      if (best) return chosen.map(({ route, isGuess }) => ({ route, certain: isSure && !isGuess }));
    }
    return [];
  }
}

function takesMethod(route: ServedRoute, method: string): boolean {
  return (
    method.includes(UNKNOWN_PART) ||
    route.method === method ||
    route.method === "ANY" ||
    (route.method === "GET" && /^(HEAD|WS)$/.test(method))
  );
}

/** Where the first route that fits is taken, `/users/:id` gets the requests of a `/users/me` below it. */
function shadows(
  { route, rank, isGuess }: Fit & { route: ServedRoute },
  best: Fit & { route: ServedRoute },
): boolean {
  // A pattern of a parameter's own may refuse the word.
  const takesAnyWord = !/[(]|<(?!str:|slug:)\w+:|\{\w+:/.test(route.route);
  const isAbove = route.path === best.route.path && route.line < best.route.line;
  const isWider = rank.length === best.rank.length && rank < best.rank && rank.endsWith("5");
  return (
    route.isOrdered === true &&
    isAbove &&
    isWider &&
    takesAnyWord &&
    !isGuess &&
    route.method === best.route.method
  );
}

function servedPaths({
  route,
  contextPath,
  takesFormat,
}: ServedRoute): { path: string; isForTests?: boolean }[] {
  const path = takesFormat && !/\.[:\w]+\)?$|\/$/.test(route) ? `${route}(.:format)` : route;
  const context = contextPath?.replace(/\/$/, "");
  return context && path.startsWith(context)
    ? [{ path }, { path: path.slice(context.length), isForTests: true }]
    : [{ path }];
}

const startsWithText = ([first]: Pattern["segments"]) => first?.kind === "text";
const sure = (fit: Fit | undefined) => (fit?.isGuess ? undefined : fit);

/** The ways to lay a URL along a route, the likeliest first. Only the first is certain. */
const ALIGNMENTS: ((target: Target, pattern: Pattern) => Fit | undefined)[] = [
  ({ segments: given, isOpen }, { segments, isOpen: hasPrefix }) => {
    const fit = hasPrefix ? undefined : fitOf(given, segments);
    return isOpen ? sure(fit) : fit;
  },
  // The route's unknown prefix is at the start of the URL.
  ({ segments: given }, { segments, isOpen }) =>
    isOpen && startsWithText(segments) ? sure(fitOf(given.slice(-segments.length), segments)) : undefined,
  // An interceptor or an unknown base URL adds the prefix, or a test calls a router that the application mounts.
  ({ segments: given }, { segments }) => {
    const [prefix, own] = [segments.slice(0, -given.length), segments.slice(-given.length)];
    const isPrefix =
      prefix.length > 0 && prefix.every((each) => each.kind === "text" && API_PREFIX.test(each.text));
    return isPrefix && startsWithText(own) ? sure(fitOf(given, own)) : undefined;
  },
  // A proxy takes the prefix off.
  ({ segments: [first = "", ...given], isOpen }, { segments }) =>
    !isOpen && first === "api" && startsWithText(segments) ? sure(fitOf(given, segments)) : undefined,
];
