// How code asks each framework for the URL of a named route.

export interface RouteNamer {
  /** The name is in a string, and this matches what comes before its opening quote. */
  before?: RegExp;
  /** The name is that of a helper method, with one of these endings. */
  endings?: readonly string[];
  /** The files that can call such a helper. */
  files?: RegExp;
}

/** Views and redirects take the name of a URL in their settings, too. */
const IN_DJANGO =
  /(\b(reverse\w*|redirect|resolve_url)\(\s*((viewname|to)=)?|\{%-?\s*url\s+|\burl\(\s*|\b(\w+_url|url_?name|view_?name|pattern_name)["']?\s*[=:]\s*)$/i;

/** By the framework's name. */
export const ROUTE_NAMERS: Readonly<Record<string, RouteNamer>> = {
  Django: { before: IN_DJANGO },
  Flask: { before: /(\b\w*url_for\(\s*(endpoint=)?|\b(\w+_view|endpoint)\s*==?\s*)$/ },
  FastAPI: { before: /\burl(_path)?_for\(\s*(name=)?$/ },
  Laravel: { before: /\b(\w*route|routeIs|Route::(is|has))\(\s*(name:\s*)?$/i },
  Rails: { endings: ["_path", "_url"], files: /\.(rb|erb|haml|slim|rake|j?builder)$/ },
  "Vue Router": {
    before: /(\b(to|redirect)\W*|\b(push|replace|resolve|next|navigateTo)\(\s*|\breturn\s*)\{\s*name:\s*$/,
  },
};
