// The section of the repository's documents that answers a task.
import type { BriefItem } from "@amk/core";
import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { sectionsOf } from "../../indexer/passages.js";
import type { Model } from "../../model/model.js";
import { projectText } from "../../model/project-text.js";
import { termsByPath } from "../rank/matches.js";
import { matchPaths } from "../rank/paths.js";
import type { Query } from "../rank/query.js";
import { coverageOf, scoreWords, termsIn } from "../rank/words.js";
import { excerptOf } from "./excerpt.js";

export interface DocumentMatch {
  path: string;
  item: BriefItem;
  /** How much of the task the section has, from 0 to 1. */
  coverage: number;
}

const CANDIDATES = 10;
const MAX_SECTIONS = 2;
const MIN_COVERAGE = 0.6;
/** A second section is shown only if it is nearly as good. */
const MIN_SHARE = 0.8;
/** The guides at the root are written for those who work on the project. */
const GUIDE = /^(\.github\/|docs?\/)?(readme|contributing|develop|hacking|testing|install|agents)[^/]*$/i;
const GUIDE_WEIGHT = 1.3;
const FIXTURE = /(^|\/)(fixtures?|__fixtures__|testdata|vendor|third_party)\//;
const LINES = 14;
const TITLE_LENGTH = 80;

/** Best first. Usually there are none. */
export function matchDocuments(
  model: Model,
  query: Query,
  { minCoverage = MIN_COVERAGE, lines = LINES, isWanted = (_path: string): boolean => true } = {},
): DocumentMatch[] {
  const sources = new Set(model.files.all().map(({ path }) => path));
  const documents = [...termsByPath(model)].filter(
    ([path]) => !sources.has(path) && !FIXTURE.test(path) && isWanted(path),
  );
  documents.sort(([a], [b]) => (a < b ? -1 : 1));
  const words = scoreWords(
    documents.map(([, terms]) => terms),
    query.terms,
  );
  const paths = matchPaths(
    documents.map(([path]) => path),
    query.terms,
  );

  const best = documents.flatMap(([path, terms], at) => {
    const scores = words.passages[at] ?? new Float32Array();
    const position = scores.reduce((top, score, each) => (score > (scores[top] ?? 0) ? each : top), 0);
    const { score = 0, terms: inPath = [] } = paths[at] ?? {};
    const total = ((scores[position] ?? 0) + score / 2) * (GUIDE.test(path) ? GUIDE_WEIGHT : 1);
    return scores.length > 0 ? { path, terms, position, inPath, score: total } : [];
  });
  const covering = best
    .sort((a, b) => b.score - a.score)
    .slice(0, CANDIDATES)
    .map((each) => {
      const found = [...termsIn(each.terms, each.position, query.subject), ...each.inPath];
      return { ...each, coverage: coverageOf(found, query.subject, words) };
    })
    .filter(({ coverage }) => coverage >= minCoverage);

  return covering
    .filter(({ score }) => score >= MIN_SHARE * (covering[0]?.score ?? 0))
    .slice(0, MAX_SECTIONS)
    .map(({ path, terms, position, coverage }) => {
      const line = terms.line(position);
      const section = sectionsOf(path, projectText(model).linesOf(path) ?? []).findLast(
        (each) => each.line <= line,
      );
      const span = {
        path,
        line: line + Number(section?.line === line),
        endLine: line + terms.lineCount(position) - 1,
      };
      const item: BriefItem = {
        heading: "Documents",
        place: `${path}:${line}`,
        freshness: "current",
        text: JSON.stringify(clip(oneLine(redact(section?.title ?? path)), TITLE_LENGTH)),
        excerpt: excerptOf(model, span, query, words, lines),
      };
      return { path, item, coverage };
    });
}
