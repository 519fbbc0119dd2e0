import type { BriefItem, BriefRequest, Freshness } from "@amk/core";
import { closeness } from "@amk/core/anchors";
import { queryTerms, tokenizerFor } from "@amk/core/search";
import { examine } from "../check/examine.js";
import type { Context } from "../context.js";
import type { Spec } from "../model.js";
import type { SpecFolder } from "../store/folder.js";
import { describeStage, quoted } from "../wording.js";
import { wasFinished } from "./finished.js";
import { isRecent } from "./recent.js";
import { summaryOf } from "./summary.js";

const MAX_READ = 20;
const MAX_SPECS = 3;
const MAX_CRITERIA = 4;
/** The code's later places are guesses. */
const MAX_PLACES = 5;

/** The specs in flight that bear on the task, in full; or else the one last worked on, in a line. */
export async function briefItems(
  context: Context,
  folders: readonly SpecFolder[],
  request: BriefRequest,
): Promise<BriefItem[]> {
  const inFlight: { spec: Spec; worth: number; isRecent: boolean }[] = [];
  for (const folder of folders.slice(0, MAX_READ)) {
    const spec = await examine(context, folder);
    if (spec.stage === "done") continue;
    const isFinished = wasFinished(context, spec.criteria);
    if (isFinished && !isAbout(request, spec)) continue;
    inFlight.push({ spec, worth: worthOf(spec, request), isRecent: isRecent(context, folder) });
  }

  const bearing = inFlight.filter(({ worth }) => worth >= 1).sort((a, b) => b.worth - a.worth);
  if (bearing.length > 0)
    return bearing.slice(0, MAX_SPECS).map(({ spec }) => itemOf(spec, summaryOf(spec, MAX_CRITERIA)));
  const active = inFlight.find((each) => each.isRecent)?.spec;
  return active ? [itemOf(active, [`If this task is part of it: amk spec status ${active.slug}`])] : [];
}

/**
 * Whether the task leads first to a symbol that the spec rests on, or has most of the words of its name, its title or
 * one of its criteria.
 */
function isAbout({ task, code: [first] }: BriefRequest, { slug, title, criteria }: Spec): boolean {
  const anchors = criteria.flatMap(({ evidence }) => evidence?.anchors ?? []);
  if (first && anchors.some(({ anchor }) => closeness(anchor, first) > 2)) return true;
  return [slug, title, ...criteria.map(({ text }) => text)].some((text) => {
    const [own, terms] = [queryTerms(text), new Set(tokenizerFor(text)(task))];
    return 2 * own.filter((term) => terms.has(term)).length > own.length;
  });
}

/** 1 is enough: two of the task's words, half of them, or evidence that rests on the task's code. */
function worthOf({ slug, title, problem, criteria }: Spec, { task, code }: BriefRequest): number {
  const own = new Set(
    tokenizerFor(task)([slug, title, problem, ...criteria.map(({ text }) => text)].join(" ")),
  );
  const terms = queryTerms(task);
  const shared = terms.filter((term) => own.has(term)).length;
  const anchors = criteria.flatMap(({ evidence }) => evidence?.anchors ?? []);
  const restsOnCode = code
    .slice(0, MAX_PLACES)
    .some((place) => anchors.some(({ anchor }) => closeness(anchor, place) > 1));
  return shared / (terms.length <= 2 ? 1 : 2) + Number(restsOnCode);
}

function itemOf(spec: Spec, details: string[]): BriefItem {
  const text = `${quoted(spec.title, 80)}: ${describeStage(spec)}`;
  return { place: `${spec.files[0]}:1`, freshness: freshnessOf(spec), text, details };
}

function freshnessOf({ criteria }: Spec): Freshness {
  const any = (wanted: string) => criteria.some(({ state }) => state === wanted);
  if (any("reopened")) return "changed";
  if (any("unchecked")) return "unchecked";
  return any("verified") ? "current" : "unanchored";
}
