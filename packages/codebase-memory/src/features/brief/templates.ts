// The templates that bear on a task. They have no symbols, so they are found by the views that render them and by their paths.
import type { BriefItem } from "@amk/core";
import { clip } from "@amk/core/output";
import { tokenize } from "@amk/core/search";
import type { Model, SymbolRow } from "../../model/model.js";
import { ownerOf } from "../../model/relatives.js";
import { isTestAt } from "../../model/tests.js";
import { declarationText } from "../../model/text/spellings.js";
import { textFile } from "../../model/text/text-file.js";
import { matchPaths } from "../rank/paths.js";
import type { Query } from "../rank/query.js";
import { coverageOf, type WordScores } from "../rank/words.js";
import { excerptOf } from "./excerpt.js";

const TEMPLATE =
  /(^|\/)(templates?|views?|WEB-INF|twirl)\/(.*\/)?[^/]+\.(html?|jinja2?|j2|njk|hbs|ejs|erb|haml|slim|twig|tmpl|tpl|gohtml|liquid|pug|mustache|ftlh?|jsp|heex|cshtml|blade\.php)$/i;
const NOT_PRODUCT = /^(docs?|examples?)\/|(^|\/)(vendor|third_party)\//;
const QUOTED = /["'`]([\w./-]+)["'`]/g;
const MAX_TEMPLATES = 2;
const MAX_READ = 20;
const MIN_COVERAGE = 0.5;
/** The template of one of the first views is given whatever its words. */
const LEADING_VIEWS = 2;
const LINE_LENGTH = 90;

/** `views` are the symbols that the brief shows, best first. */
export function templateItems(
  model: Model,
  views: readonly SymbolRow[],
  query: Query,
  words: WordScores,
): BriefItem[] {
  const all = model.listing.files
    .map(({ path }) => path)
    .filter((path) => TEMPLATE.test(path) && !NOT_PRODUCT.test(path) && !isTestAt(model, path));
  if (all.length === 0) return [];
  const renderers = new Map<string, SymbolRow>();
  for (const view of views.filter(({ isTest }) => !isTest))
    for (const path of renderedBy(model, view, all)) if (!renderers.has(path)) renderers.set(path, view);

  // The folders above the templates are the same for all of them, and say nothing.
  const paths = matchPaths(
    all.map((path) => path.replace(/^.*?\b(templates?|views?)\//i, "")),
    query.terms,
  );
  return all
    .map((path, at) => ({
      path,
      view: renderers.get(path),
      byPath: paths[at] ?? { score: 0, terms: [], nameShare: 0 },
    }))
    .filter(
      ({ path, view, byPath }) => (view ?? byPath.score > 0) && !views.some((each) => each.path === path),
    )
    .sort((a, b) => Number(!a.view) - Number(!b.view) || b.byPath.score - a.byPath.score)
    .slice(0, MAX_READ)
    .flatMap(({ path, view, byPath }) => {
      const inPath = coverageOf(byPath.terms, query.subject, words);
      const coverage = coverageOf(
        [...tokenize(textFile(model, path).text), ...byPath.terms],
        query.subject,
        words,
      );
      const isLeading = view !== undefined && views.indexOf(view) < LEADING_VIEWS;
      const isWanted =
        isLeading || (coverage >= MIN_COVERAGE && (view !== undefined || inPath >= MIN_COVERAGE / 2));
      return isWanted ? { path, view, told: byPath.terms, score: coverage + inPath + (view ? 0.5 : 0) } : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_TEMPLATES)
    .map(({ path, view, told }) => {
      // The words of its path stand all over a template, so the others choose the line.
      const terms = new Map([...query.terms].filter(([term]) => !told.includes(term.replace("=", ""))));
      const [best] = excerptOf(model, { path, line: 1, endLine: Infinity }, { ...query, terms }, words, 1);
      const parts = [
        view && `rendered by ${view.qualifiedName}`,
        best && clip(best.text.trim(), LINE_LENGTH),
      ];
      const text = parts.filter(Boolean).join(" · ");
      return { heading: "Templates", place: `${path}:${best?.line ?? 1}`, freshness: "current", text };
    });
}

/** A view names its template in a string, with or without the extension, or is named as it is. */
function renderedBy(model: Model, view: SymbolRow, templates: readonly string[]): string[] {
  const owner = ownerOf(model, view);
  const inClass = owner ? (/^\s*template(_name)?\s*=.*/m.exec(declarationText(model, owner))?.[0] ?? "") : "";
  const text = declarationText(model, view) + inClass;
  const names = [...text.matchAll(QUOTED)].flatMap(({ 1: name = "", index }) => {
    const isRendered = /(render\w*|view|template\w*|return)\W*(\w+,\s*)?$/i.test(
      text.slice(Math.max(0, index - 40), index),
    );
    return isRendered || /[./]/.test(name) ? [name.replace(/^\.?\//, ""), name.replaceAll(".", "/")] : [];
  });
  const controller = /(\w+?)_?controller\.\w+$/i.exec(view.path)?.[1];
  if (controller) names.push(`${controller}/${view.name}`);
  return names.flatMap((name) => {
    const fitting = templates.filter((path) =>
      [path, path.replace(/\.[^/]+$/, "")].some((each) => each.endsWith(`/${name}`)),
    );
    return fitting.sort((a, b) => a.length - b.length).slice(0, 1);
  });
}
