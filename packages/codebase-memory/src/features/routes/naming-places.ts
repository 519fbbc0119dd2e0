// Finds the places that ask for a route's URL by its name. Most only make a link, so no traced request leads from them.
import { ROUTE_NAMERS } from "../../frameworks/route-namers.js";
import { uniqueBy } from "../../model/lists.js";
import type { Model, Route } from "../../model/model.js";
import { searchText, type Match } from "../../model/text/search.js";

export interface NamingPlace {
  path: string;
  line: number;
  isTest: boolean;
}

const CONTEXT = 120;
const DOCUMENT = /\.(mdx?|rst|txt|adoc|pot?)$/;

/** The ways in which code writes a route's name. */
export function spellingsOf({ name, framework }: Route): string[] {
  return name ? (ROUTE_NAMERS[framework]?.endings ?? [""]).map((ending) => name + ending) : [];
}

/** Code comes before tests. */
export function placesNaming(model: Model, route: Route): NamingPlace[] {
  const namer = ROUTE_NAMERS[route.framework];
  if (!namer || !route.name) return [];
  // Within a blueprint, `.index` is short for `shop.index`.
  const relative = /\.\w+$/.exec(route.name)?.[0];
  const isNaming = ({ file, offset, spelling }: Match) => {
    if (DOCUMENT.test(file.path) || namer.files?.test(file.path) === false) return false;
    if (file.literalAt(offset)?.isComment) return false;
    const before = file.text.slice(Math.max(0, offset - CONTEXT), offset);
    const after = file.text.slice(offset + spelling.length, offset + spelling.length + 3);
    // A variable, a key or a model's member may have a helper's name.
    if (!namer.before)
      return (
        !/([@:"']|\bdef |(?<!helpers|routes|main_app|\bh)\.)$/.test(before) && !/^(:\s|\s=\s)/.test(after)
      );
    if (!/["'`]$/.test(before) || after[0] !== before.at(-1)) return false;
    if (spelling === relative && file.path !== route.path) return false;
    // A name with a namespace is like no other string.
    return spelling.includes(":") || namer.before.test(before.slice(0, -1));
  };
  const places = searchText(model, { texts: [...spellingsOf(route), ...(relative ? [relative] : [])] })
    .matches.filter(isNaming)
    .map(({ file: { path, isTest }, line }) => ({ path, line, isTest }))
    .filter(({ path, line }) => path !== route.path || line !== route.line);
  return uniqueBy(places, ({ path, line }) => `${path}:${line}`).sort(
    (a, b) => Number(a.isTest) - Number(b.isTest),
  );
}
