// The lines of a symbol that matter to a task.
import type { ExcerptLine } from "@amk/core";
import { clip } from "@amk/core/output";
import { forEachHash, hashTerm } from "../../facts/passage-terms.js";
import type { Model } from "../../model/model.js";
import { projectText } from "../../model/project-text.js";
import { redactLines } from "../../model/text/redact-lines.js";
import { textFile } from "../../model/text/text-file.js";
import type { Query } from "../rank/query.js";
import type { WordScores } from "../rank/words.js";

export interface Span {
  path: string;
  line: number;
  endLine: number;
  /** Lines that must be shown if there is room. */
  marked?: readonly number[];
}

const LINE_LENGTH = 160;
/** A secret may begin this far above a line, as a private key does. */
const SECRET_REACH = 60;
/** A line is shown with these neighbours, since an edit seldom rests on one line alone. */
const AROUND = [0, 1, -1, 2, -2];
/** A comment describes the task in its own words, but the edit is to the code. */
const IN_COMMENT = 0.2;
const MARKED = 1_000;

/** All of a span if it has at most `room` lines, and otherwise its best lines, each with its neighbours. */
export function excerptOf(
  model: Model,
  span: Span,
  query: Query,
  { rarity }: WordScores,
  room: number,
): ExcerptLine[] {
  const all = projectText(model).linesOf(span.path) ?? [];
  const lines = all
    .slice(span.line - 1, span.endLine)
    .map((text, at) => ({ line: span.line + at, text }))
    .filter(({ text }) => text.trim() !== "");

  const chosen = new Set<number>();
  if (lines.length > room) {
    const worths = new Map(
      [...query.terms].map(([term, weight]) => [hashTerm(term), weight * (rarity.get(term) ?? 0)]),
    );
    const scores = lines.map(({ line, text }) => {
      const hashes = new Set<number>();
      forEachHash(text, (hash) => hashes.add(hash));
      const score = [...hashes].reduce((sum, hash) => sum + (worths.get(hash) ?? 0), 0);
      const total = score + (span.marked?.includes(line) ? MARKED : 0);
      return total > 0 && isComment(model, span.path, line, text) ? total * IN_COMMENT : total;
    });
    const order = [...scores.keys()].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
    const take = (at: number) => chosen.size < room && lines[at] && chosen.add(at);
    for (const at of order.filter((each) => scores[each])) {
      // A line with no room for its neighbours would be too little to read.
      if (chosen.size === 0 || chosen.has(at) || room - chosen.size >= 3)
        for (const step of AROUND) take(at + step);
    }
    const [best = 0] = order;
    for (let step = 0; step < room; step++) for (const at of [best + step, best - step]) take(at);
  }

  const shown = lines.length > room ? lines.filter((_, at) => chosen.has(at)) : lines;
  const start = Math.max(0, (shown[0]?.line ?? 0) - SECRET_REACH);
  const redacted = redactLines(all.slice(start, (shown.at(-1)?.line ?? 0) + SECRET_REACH));
  return shown.map(({ line }) => ({
    line,
    text: clip((redacted[line - 1 - start] ?? "").trimEnd(), LINE_LENGTH),
  }));
}

/** A string of several lines counts too, since most are documentation. */
function isComment(model: Model, path: string, line: number, text: string): boolean {
  const file = textFile(model, path);
  const literal = file.source && file.literalAt(file.startOfLine(line) + text.search(/\S/));
  return (
    literal !== undefined && (literal.isComment || file.lineAt(literal.start) < file.lineAt(literal.end - 1))
  );
}
