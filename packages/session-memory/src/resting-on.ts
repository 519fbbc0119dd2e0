import type { BriefItem, CodeName } from "@amk/core";
import { symbolsOverlap, wordPattern } from "@amk/core/anchors";
import { freshnessOf } from "./brief.js";
import { checkAnchors } from "./code/checks.js";
import type { Context } from "./context.js";
import { cautions, heading, quoted } from "./describe.js";
import { bestPassage } from "./search/passage.js";
import { parseQuery } from "./search/query.js";
import type { Stored } from "./store/rows.js";
import { selectTiedTo } from "./store/rules.js";

const MAX_ENTRIES = 3;
const MAX_READ = 500;
const PASSAGE_LENGTH = 200;

/** The facts that are tied to these places, and then the latest such turn of each conversation. */
export async function entriesRestingOn(context: Context, places: readonly CodeName[]): Promise<BriefItem[]> {
  const paths = [...new Set(places.map(({ path }) => path))];
  const stored = await context.store.read((database) =>
    selectTiedTo(database, context.namespace, paths, MAX_READ),
  );
  const query = parseQuery(places.map(({ path, symbol = path }) => symbol).join(" "));

  const items: BriefItem[] = [];
  const shown = new Set<string>();
  for (const each of stored) {
    const { entry } = each;
    const anchors = anchorsOn(each, places);
    const source = entry.kind === "fact" ? entry.id : (entry.session ?? entry.id);
    if (anchors.length === 0 || shown.has(source)) continue;
    const code = await checkAnchors(context, anchors);
    const text = quoted(bestPassage(entry.text, query, PASSAGE_LENGTH));
    items.push({ place: heading(entry), freshness: freshnessOf(code), text, details: cautions(entry, code) });
    if (shown.add(source).size === MAX_ENTRIES) break;
  }
  return items;
}

/** An entry that is tied only to a symbol's file must also name the symbol. */
function anchorsOn({ entry, anchors }: Stored, places: readonly CodeName[]) {
  return anchors.filter((anchor) =>
    places.some(({ path, symbol }) => {
      if (anchor.path !== path || symbol === undefined) return anchor.path === path;
      if (anchor.symbol) return symbolsOverlap(anchor.symbol.name, symbol);
      return wordPattern(symbol.slice(symbol.lastIndexOf(".") + 1)).test(entry.text);
    }),
  );
}
