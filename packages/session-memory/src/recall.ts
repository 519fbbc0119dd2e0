import { embedderForSearch } from "@amk/core";
import { checkAnchors } from "./code/checks.js";
import type { Context } from "./context.js";
import type { Entry, Hit, Recalled } from "./entry.js";
import { withNewer } from "./search/newer.js";
import { bestPassage, termsIn } from "./search/passage.js";
import { parseQuery } from "./search/query.js";
import { search, type SearchRequest } from "./search/search.js";
import { readIndexed } from "./search/upkeep.js";

const PASSAGE_LENGTH = 320;

export async function recall(context: Context, text: string, request: SearchRequest): Promise<Recalled> {
  const query = parseQuery(text);
  const embedder =
    query.terms.length > 0 ? await embedderForSearch(context.embedder, context.onWarning) : undefined;
  const nearness =
    embedder &&
    (await (await import("./search/meaning.js")).nearnessTo(context, embedder, query, request.namespace));
  const { found, ...counts } = await readIndexed(context, request.namespace, async (database) => {
    const result = await search(database, query, request, nearness);
    return { ...result, found: await withNewer(database, request.namespace, result.found) };
  });

  // All at once, so that the code graph refreshes once.
  const checks = await checkAnchors(
    context,
    found.flatMap(({ anchors }) => anchors),
  );
  const items = found.map(({ entry, anchors, score, matchedEarlier, repeats, isNear }): Hit => {
    const code = checks.splice(0, anchors.length);
    const lacksWords = matchedEarlier === null && termsIn(searchedText(entry), query).length === 0;
    return {
      ...entry,
      score: Number(score.toPrecision(4)),
      passage: bestPassage(entry.text, query, PASSAGE_LENGTH),
      isContext: lacksWords && !isNear && entry.kind !== "fact",
      byMeaning: lacksWords && isNear,
      matchedEarlier,
      repeats,
      code,
      stale: code.some(({ state }) => state !== "current"),
    };
  });
  return { items, ...counts };
}

function searchedText({ text, tags, files }: Entry): string {
  return [text, ...tags, ...files].join("\n");
}
