import type { Context } from "./context.js";
import type { Hit, Recalled } from "./entry.js";
import { recall } from "./recall.js";
import { termsIn } from "./search/passage.js";
import { parseQuery } from "./search/query.js";
import type { SearchRequest } from "./search/search.js";

/**
 * Searches each namespace alone, and merges the hits. A word's weight depends on the namespace's size, so each
 * namespace's scores are scaled until its best hit scores the share of the query's words that its best few hold.
 */
export async function recallAcross(
  context: Context,
  text: string,
  namespaces: readonly string[],
  { offset, limit, ...request }: Omit<SearchRequest, "namespace">,
): Promise<Recalled> {
  const query = parseQuery(text);
  const hits: Hit[] = [];
  let [total, expired] = [0, 0];
  for (const namespace of new Set(namespaces)) {
    const page = { offset: 0, limit: Math.max(offset + limit, BEST_FEW) };
    const { items, ...counts } = await recall(context, text, { ...request, namespace, ...page });
    total += counts.total;
    expired += counts.expired ?? 0;
    // A hit that was found by its meaning has no word of the query, and counts as half of one.
    const matched = Math.max(0.5, ...items.slice(0, BEST_FEW).map((hit) => termsIn(hit.text, query).length));
    const scale = matched / query.terms.length / (items[0]?.score ?? 1);
    for (const hit of items)
      hits.push({ ...hit, namespace, score: Number((hit.score * scale).toPrecision(4)) });
  }
  // The sort is stable, so the namespace that was named first wins a tie.
  const items = hits.sort((a, b) => b.score - a.score).slice(offset, offset + limit);
  return { items, total, ...(expired > 0 && { expired }) };
}

/** The best hit may be a reply, or a newer fact, that owes its place to the words of the next. */
const BEST_FEW = 3;
