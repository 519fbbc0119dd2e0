import type { BriefItem, CodePlace } from "@amk/core";
import { listed } from "@amk/core/output";
import type { Model, ModelSource, SymbolRow } from "../../model/model.js";
import type { Query } from "../rank/query.js";
import { rank, type Ranking, type Sources } from "../rank/rank.js";
import { choose, evidenceFor } from "./choose.js";
import { matchDocuments } from "./documents.js";
import { detailedItem, plainItem } from "./items.js";
import { testsOf, usersOf, type Relevance } from "./neighbours.js";
import { templateItems } from "./templates.js";
import { urlsIn } from "./urls.js";

/** How many lines of code each of the first files shows. */
const LINES = [18, 11, 7];
/** A file this far below the best is not worth the tokens that its lines, users and tests take. */
const DETAIL_MARGIN = 3;
const MIN_EVIDENCE = 0.4;
const FEW_FILES = 3;
const NEIGHBOURS = 2;
const QUESTION = /^\W*(how|what|which|where|why|when|can|do|does|is|are|should)\b|\?\s*$/i;

interface Draft {
  items: BriefItem[];
  /** The items that have details, with their symbols. */
  detailed: Map<BriefItem, SymbolRow>;
  relevance: Relevance;
}

/** The code and documents that bear on a task: an item for each file, best first. */
export async function briefItems(index: ModelSource, query: Query, sources: Sources): Promise<BriefItem[]> {
  const { items, untested, relevance } = await index.query(
    (model) => {
      const { items, detailed, relevance } = draft(model, query, rank(model, query, sources));
      for (const [item, symbol] of detailed) addPlaces(item, "used by", usersOf(model, symbol, relevance));
      const hasTests = model.callsAreOn && model.files.all().some(({ isTest }) => isTest);
      const untested = [...detailed].filter(
        ([item, symbol]) => !addPlaces(item, "tests", testsOf(model, symbol, relevance)),
      );
      return { items, untested: hasTests ? untested : [], relevance };
    },
    { terms: true },
  );
  // Tracing routes is slow, so it is done only for code that no test reaches by calls: a request may reach it.
  if (untested.length > 0) {
    const addTests = (model: Model) => {
      for (const [item, symbol] of untested) addPlaces(item, "tests", testsOf(model, symbol, relevance));
    };
    await index.query(addTests, { routes: true });
  }
  const urls = urlsIn(query.text);
  if (urls.length === 0) return items;
  const { routeItems } = await import("./routes.js");
  return [...(await index.query((model) => routeItems(model, urls), { routes: "table" })), ...items];
}

function draft(model: Model, query: Query, ranking: Ranking): Draft {
  const choices = choose(ranking, query);
  const evidence = Math.max(
    0,
    ...choices.slice(0, FEW_FILES).map((each) => evidenceFor(each, query, ranking)),
  );
  const isWeak = evidence < MIN_EVIDENCE;
  const documents = query.isVague ? [] : matchDocuments(model, query);
  const isQuestion = query.focus === 1 && QUESTION.test(query.title);
  const [document] = documents;
  const isAnswered =
    document !== undefined && (isWeak || (isQuestion && document.coverage >= 0.9 * evidence));

  const detailed = new Map<BriefItem, SymbolRow>();
  const isShort = isWeak || isAnswered;
  const leastDetailed = (choices[0]?.file.score ?? 0) - DETAIL_MARGIN;
  const code = choices.slice(0, isShort ? FEW_FILES : undefined).map((choice, at) => {
    const room = isShort || choice.file.score < leastDetailed ? undefined : LINES[at];
    if (room === undefined)
      return {
        ...plainItem(model, isShort ? { ...choice, others: [] } : choice, query, ranking),
        ...(isWeak && { isWeak }),
      };
    const item = detailedItem(model, choice, query, ranking, room);
    if (choice.best.row && !choice.best.row.isTest) detailed.set(item, choice.best.row);
    return item;
  });

  // Beside good code, a document is a pointer. The lines of one are shown only if it is the answer, or may be.
  const pages = documents.map(({ item: { excerpt, ...item } }, at) =>
    at === 0 && (isAnswered || isQuestion) ? { ...item, excerpt } : item,
  );
  const views = choices.flatMap(({ best, others }) => [best, ...others].flatMap(({ row }) => row ?? []));
  const templates =
    isAnswered || query.isVague || code.length === 0 ? [] : templateItems(model, views, query, ranking.words);
  const items = isAnswered
    ? [...pages, ...(isWeak ? [] : code)]
    : [...code, ...templates, ...pages.slice(0, 1)];
  const relevance = new Map(
    ranking.files.map(({ match, signals }) => [match.file.path, (signals.text + signals.passage) / 2]),
  );
  return { items, detailed, relevance };
}

/** Returns whether there were any. */
function addPlaces(item: BriefItem, label: string, places: readonly CodePlace[]): boolean {
  if (places.length === 0) return false;
  const texts = places.map(({ path, line, symbol = "" }) => `${path}:${line} ${symbol}`.trim());
  (item.details ??= []).push(`${label}: ${listed(texts, NEIGHBOURS)}`);
  (item.related ??= []).push(...places.slice(0, NEIGHBOURS));
  return true;
}
