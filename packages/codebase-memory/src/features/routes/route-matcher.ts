import { folderOf, foldersUpFrom, isWithin, nearestTo } from "../../languages/paths.js";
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
    const paths = new Set(all.map(({ route }) => `${route.method} ${route.route}`));
    // Code that names a port is as likely to call another of the applications as its own.
    const namesPort = !from.isTest && /\/\/[^/]*:\d/.test(url);
    const near = paths.size === 1 && !namesPort ? nearestAmong(all, from.path) : all;
    const handlers = new Set(
      near.map(({ route: { handler } }) => `${handler.path} ${handler.line} ${handler.name}`),
    );
    if (handlers.size > MAX_GUESSES) return [];
    return near.map(({ route, certain }) => ({ route, certain: certain && handlers.size === 1 }));
  }

  /** Whether a route would serve a URL if a prefix such as `/api` came before it. */
  servesUnderPrefix(method: string, url: string): boolean {
    const target = targetOf(url, true);
    return this.#patterns.some(
      ({ route, pattern }) =>
        target && !route.isPage && takesMethod(route, method) && underPrefix(target, pattern),
    );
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
      if (target.mayGoOn) return [...whole, ...fitting((each) => goesOn(target, each))];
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
    const found: Match[] = [];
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
      const earlier = fits.filter((fit) => chosen.some((each) => shadows(fit, each)));
      const isSure =
        attempt === 0 &&
        isKnown &&
        earlier.length === 0 &&
        (!(target.isOpen || target.mayBeForeign) || isInTest) &&
        !(target.mayGoOn && candidates.some(({ pattern }) => goesOn(target, pattern)));
      for (const { route, isGuess } of [...earlier, ...chosen])
        if (!found.some((each) => each.route === route)) found.push({ route, certain: isSure && !isGuess });
      // An unknown base may hold a prefix, and a route that takes anything may only be a fallback or a proxy.
      if (!target.isOpen && chosen.some(({ rank }) => rank.endsWith("5"))) break;
    }
    return found;
  }
}

/** The routes of the applications that are nearest to a file. Several may be equally near. */
function nearestAmong(all: readonly Match[], path: string): Match[] {
  const homeOf = ({ route }: Match) => folderOf(route.home);
  const nearest = nearestTo(path, all.map(homeOf)) ?? "";
  const around = foldersUpFrom(folderOf(path)).find((folder) => isWithin(nearest, folder)) ?? "";
  const isAsNear = (home: string) =>
    nearest !== around && isWithin(home, around) && home.split("/").length === nearest.split("/").length;
  return all.filter((each) => homeOf(each) === nearest || isAsNear(homeOf(each)));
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

/** An interceptor or an unknown base URL adds the prefix, or a test calls a router that the application mounts. */
function underPrefix({ segments: given, isOpen }: Target, { segments }: Pattern): Fit | undefined {
  const [prefix, own] = [segments.slice(0, -given.length), segments.slice(-given.length)];
  const words = prefix.map((each) => each.kind === "text" && API_PREFIX.test(each.text));
  // An unknown base may hold any words beside these, as in `/shop/api`.
  const isPrefix = isOpen
    ? words.at(-1) === true && prefix.every(({ kind }) => kind === "text")
    : words.length > 0 && !words.includes(false);
  return isPrefix && startsWithText(own) ? sure(fitOf(given, own)) : undefined;
}

/** Whether a route starts with a URL's segments, perhaps after a prefix, and has more. */
function goesOn(target: Target, { segments, isOpen }: Pattern): boolean {
  return segments.some((_, length) => {
    const start = { segments: segments.slice(0, length), isOpen };
    return sure(fitOf(target.segments, start.segments)) ?? (target.isOpen && underPrefix(target, start));
  });
}

/** The ways to lay a URL along a route, the likeliest first. Only the first is certain. */
const ALIGNMENTS: ((target: Target, pattern: Pattern) => Fit | undefined)[] = [
  ({ segments: given, isOpen }, { segments, isOpen: hasPrefix }) => {
    const fit = hasPrefix ? undefined : fitOf(given, segments);
    return isOpen ? sure(fit) : fit;
  },
  // The route's unknown prefix is at the start of the URL.
  ({ segments: given }, { segments, isOpen }) =>
    isOpen && startsWithText(segments) ? sure(fitOf(given.slice(-segments.length), segments)) : undefined,
  underPrefix,
  // A proxy takes the prefix off.
  ({ segments: [first = "", ...given], isOpen }, { segments }) =>
    !isOpen && first === "api" && startsWithText(segments) ? sure(fitOf(given, segments)) : undefined,
];
