import { clip, oneLine, page } from "@amk/core/output";
import type { Context } from "../context.js";
import { factsOf, type RecapFile } from "../facts/facts.js";
import { gapsIn } from "../gaps/gaps.js";
import { cleanText } from "../input.js";
import { newId } from "../store/learning.js";
import { readWork, type WorkOptions } from "../work/work.js";
import type { RecordedRecap } from "./model.js";

export interface NewRecap extends WorkOptions {
  /** What changed and why, in plain words. Markdown. */
  summary: string;
  /** Defaults to the summary's first sentence. */
  title?: string;
  /** What was assumed, and where the work left what was asked for. */
  assumptions?: readonly string[];
  /** What was run to check the work. */
  verified?: readonly string[];
}

const MAX_FILES = 200;
const MAX_SYMBOLS = 200;
const MAX_LEADS = 100;

/** Stores the words with the facts as they are now, since the diff will be gone once it is merged. */
export async function recordRecap(context: Context, input: NewRecap): Promise<RecordedRecap> {
  const summary = cleanText(context, "summary", input.summary, 20_000);
  const title =
    input.title === undefined ? titleOf(summary) : oneLine(cleanText(context, "title", input.title, 200));
  const lines = (what: string, texts: readonly string[] = []) =>
    texts.map((text) => oneLine(cleanText(context, what, text, 2_000)));
  const assumptions = lines("assumption", input.assumptions).filter((text) => !/^none\.?$/i.test(text));
  const verified = lines("verification", input.verified);
  const learning = await context.learning();

  const work = await readWork(context, input);
  const { items, total } = factsOf(work, { limit: MAX_FILES });
  const { items: found, checks } = await gapsIn(context, work, {});
  // A recap is written for others to read.
  const leads = found
    .filter(({ isPrivate }) => !isPrivate)
    .map(({ kind, path, line, text }) => {
      const check = checks.find((each) => each.kind === kind);
      return { kind, title: check?.title ?? kind, path, line, text };
    });

  const now = context.now();
  const record = {
    at: new Date(now).toISOString(),
    title,
    summary,
    assumptions,
    verified,
    base: work.base,
    files: { items: items.map(inBrief), total },
    leads: page(leads, { limit: MAX_LEADS }),
    unchecked: checks.filter((check) => check.leads === null).map(({ kind }) => kind),
  };
  const id = newId(now);
  learning.write("recaps", id, record);
  return { id, ...record };
}

function titleOf(summary: string): string {
  const [sentence = ""] = summary.replace(/^#+ /, "").split(/\n|\.(?:\s|$)|。/, 1);
  return clip(oneLine(sentence || summary), 100);
}

function inBrief({ path, status, was, added, removed, symbols }: RecapFile) {
  const named = symbols
    .filter(({ isTest }) => !isTest)
    .slice(0, MAX_SYMBOLS)
    .map(({ qualifiedName, change, line }) => ({ qualifiedName, change, line }));
  return { path, status, was, added, removed, symbols: named };
}
