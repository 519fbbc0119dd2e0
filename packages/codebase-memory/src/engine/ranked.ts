// The questions that rank. Each first gathers what the index does not hold: the commit log, and the query's meaning.
import type { BriefItem, Reporter } from "@amk/core";
import type { Page, PageRequest } from "@amk/core/output";
import { find, type FindOptions, type FoundPage } from "../features/find.js";
import { commitLog } from "../features/history/log.js";
import { explain, type RankedFile } from "../features/rank/explain.js";
import type { NearnessTo } from "../features/rank/nearness.js";
import { readQuery, type Query } from "../features/rank/query.js";
import { rank, type Sources } from "../features/rank/rank.js";
import type { LiveIndex } from "./live-index.js";

export interface Ranker {
  index: LiveIndex;
  reporter: Reporter;
  nearnessTo: (words: string) => Promise<NearnessTo | undefined>;
}

async function sourcesFor({ index, reporter, nearnessTo }: Ranker, query: Query): Promise<Sources> {
  return { log: await commitLog(index.root, reporter), nearnessTo: await nearnessTo(query.opening) };
}

export async function findRanked(ranker: Ranker, words: string, options: FindOptions): Promise<FoundPage> {
  const query = readQuery(words, { isTask: false });
  const sources = await sourcesFor(ranker, query);
  return ranker.index.query((model) => find(model, query, sources, options), { terms: true });
}

export async function rankFiles(
  ranker: Ranker,
  task: string,
  request: PageRequest,
): Promise<Page<RankedFile>> {
  const query = readQuery(task, { isTask: true });
  const sources = await sourcesFor(ranker, query);
  return ranker.index.query((model) => explain(rank(model, query, sources), request), { terms: true });
}

export async function briefOn(ranker: Ranker, text: string): Promise<BriefItem[]> {
  const query = readQuery(text, { isTask: true });
  const sources = await sourcesFor(ranker, query);
  const { briefItems } = await import("../features/brief/brief.js");
  const items = await briefItems(ranker.index, query, sources);
  // Past commits add nothing to a question that a document answers, and a vague task is like any of them.
  if (query.isVague || (items[0] && !items[0].code)) return items;
  const { precedents } = await import("../features/history/precedents.js");
  const paths = [...new Set(items.flatMap(({ code = [] }) => code.map(({ path }) => path)))];
  const task = { title: query.title, body: query.body, paths };
  return [...items, ...(await precedents(ranker.index.root, sources.log, task))];
}
