import { clip, counted, listed, oneLine, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CodebaseMemory } from "../engine/codebase-memory.js";
import { unlinkedNote } from "../features/routes/request-gaps.js";
import type { Requester } from "../features/routes/requesters.js";
import type { ListedRoute, Routes } from "../features/routes/routes.js";
import type { Route, UnreadRoutes } from "../model/model.js";

/** In a longer list, each route names only the first place that requests it. */
const FEW_ROUTES = 5;

const UNKNOWN_PREFIX = /^\{\?\}(\/|$)/;

export const routes = defineOperation({
  name: "routes",
  description: "HTTP routes and pages: method, full path, handler, and who requests each.",
  effect: "read",
  input: {
    pattern: v.optional(
      field.text("A method, a URL's path, or text in a path, handler or file: POST /users/7"),
    ),
    ...field.paging(60),
  },
  positionals: ["pattern"],
  run: (memory: CodebaseMemory, { pattern, ...paging }) => memory.routes(pattern, paging),
  render(found, { pattern, offset }) {
    const unfinished = gapsOf(found);
    if (found.total === 0) {
      const nothing =
        found.totalWithoutFilters > 0
          ? `None of ${counted(found.totalWithoutFilters, "route")} matches "${pattern}".`
          : "No routes were found outside tests. Unsupported frameworks and routes made at run time are not seen.";
      return [nothing, ...unfinished, textHint(pattern)].join("\n");
    }
    const isBrief = found.total > FEW_ROUTES;
    const sharePrefix = isBrief && found.items.every(({ route }) => UNKNOWN_PREFIX.test(route));
    const shortened = (route: Route) =>
      sharePrefix ? { ...route, route: route.route.replace(UNKNOWN_PREFIX, "/") } : route;
    const row = (route: ListedRoute) =>
      [
        routeLine(shortened(route)) + nameNote(route, isBrief),
        // The methods of one path share a name, and so its places.
        ...(found.items.find(({ name }) => name === route.name) === route ? namingLines(route) : []),
        ...requestLines(route, isBrief),
      ].join("\n");
    const rows = renderPage(found, row, { offset, narrow: "give a method or part of a path" });
    const legend = rows.some((row) => row.includes("{?}"))
      ? ["{?} is a part that is known only at run time."]
      : [];
    const heading = sharePrefix ? ["Each path follows a prefix that is known only at run time."] : [];
    const hint = found.unread.total > 0 ? [textHint(pattern)] : [];
    return [...heading, ...rows, ...legend, ...settingsLine(found), ...unfinished, ...hint].join("\n");
  },
});

/** A route that was not read is still written somewhere. A URL's values and its query are not. */
function textHint(pattern = ""): string {
  const [path = "PATH"] = /(?<!\S)(\/[a-z_.][\w.-]*)+/i.exec(pattern) ?? [];
  return `"amk uses ${path}" finds where ${path === "PATH" ? "a" : "this"} path is written.`;
}

const CAUSES: Record<UnreadRoutes["cause"], string> = {
  supertype: "a supertype outside the project declares them",
  openapi: "an OpenAPI file declares them",
  framework: "amk does not know this framework",
  pages: "amk does not read this router's pages",
};

function gapsOf({ complete, unread, unlinked }: Routes): string[] {
  const more = unread.total - unread.items.length;
  return [
    ...unread.items.map(
      ({ name, path, line, cause }) =>
        `${path}:${line}  ${name} has routes that could not be read: ${CAUSES[cause]}.`,
    ),
    ...(more > 0 ? [`So ${more === 1 ? "has" : "have"} ${counted(more, "more", "more")}.`] : []),
    ...(unlinked.total > 0 ? [`Note: ${unlinkedNote(unlinked.items, unlinked.total)}.`] : []),
    ...(complete
      ? []
      : ["Note: the program was too large to trace to its end, so routes or requests may be missing."]),
  ];
}

function settingsLine({ settings: { items, total } }: Routes): string[] {
  const named = items.map(
    ({ name, default: value }) => `${name}=${value === null ? "{?}" : JSON.stringify(value)}`,
  );
  const more = total > items.length ? [`+${total - items.length} more`] : [];
  return total > 0 ? [`Paths assume these settings: ${[...named, ...more].join(", ")}.`] : [];
}

/** A name that only repeats the handler's is left out. A short list also says where the name is given. */
function nameNote({ name, handler, path, line }: Route, isBrief: boolean): string {
  if (!name || name === handler.name.split(".").at(-1)) return "";
  const isElsewhere = handler.path !== undefined && handler.path !== path;
  return `  name ${clip(oneLine(name), 100)}${isElsewhere && !isBrief ? ` (${path}:${line})` : ""}`;
}

function namingLines({ namedAt }: ListedRoute): string[] {
  if (!namedAt?.total) return [];
  const places = namedAt.items.map(({ path, line }) => `${path}:${line}`);
  return [`  named at ${listed(places, places.length, namedAt.total)}`];
}

function requestLines({ requests: { items, total } }: ListedRoute, isBrief: boolean): string[] {
  const shown = isBrief ? items.slice(0, 1) : items;
  const row = ({ path, line, from, certain }: Requester) =>
    [`  from ${path}:${line}`, isBrief ? "" : from, certain ? "" : "(possible)"].filter(Boolean).join("  ");
  const more = total > shown.length ? `  +${total - shown.length} more` : "";
  return shown.map((each, at) => row(each) + (at === shown.length - 1 ? more : ""));
}

/** The place is the handler's if that is known, and else the declaration's. */
export function routeLine({
  method,
  route,
  handler,
  path,
  line,
  conditional,
  alternatives = [],
}: Route): string {
  const place = handler.path === undefined ? `${path}:${line}` : `${handler.path}:${handler.line}`;
  const others = alternatives.map((each) => `or ${each.name || `${each.path}:${each.line}`}`);
  const notes = [handler.name, ...others, conditional ? "(conditional)" : ""].filter(Boolean).join(" ");
  return `${method} ${clip(oneLine(route), 200)}  ${place}  ${notes}`.trimEnd();
}
