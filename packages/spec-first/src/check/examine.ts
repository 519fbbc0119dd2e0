import { clip } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Context } from "../context.js";
import { judgeCriteria } from "../evidence/criterion-state.js";
import { wholeText } from "../markdown/blocks.js";
import type { Criterion, Spec, SpecFinding, Stage } from "../model.js";
import { blocksOrOpening } from "../read/document.js";
import { readSpec, type WrittenSpec } from "../read/spec.js";
import type { SpecFolder } from "../store/folder.js";
import { verifyCommand } from "../wording.js";
import { citedBy, laggingRadius, wrongCitations } from "./citations.js";
import { unmetCriteria, untestedCriteria } from "./criteria.js";
import { badIds, bareAlternatives, blankCriteria, doubts, unreadableFiles } from "./prose.js";
import { missingSections } from "./sections.js";
import { templateText } from "./template-text.js";

const MAX_PROSE_LENGTH = 2_000;

/** Reads a spec and holds it against the code. It writes nothing. */
export async function examine(context: Context, folder: SpecFolder): Promise<Spec> {
  const written = readSpec(context.root, folder);
  const { documents, requirements, design } = written;
  const criteria = await judgeCriteria(context, written);
  const graph = design && !context.isQuick ? await context.codeGraph() : undefined;
  const cited = graph && design && (await citedBy(graph, design));

  const planned = documents.filter(({ kind }) => kind !== "progress");
  const unwritten = planned.flatMap((document) => templateText(context.root, document));
  const others = [
    ...unreadableFiles(written),
    ...missingSections(written),
    ...badIds(written),
    ...blankCriteria(written),
    ...planned.flatMap(doubts),
    ...untestedCriteria(written, criteria),
    ...unmetCriteria(context, folder.slug, criteria),
    ...(design ? bareAlternatives(design) : []),
    ...(cited ? [...wrongCitations(design, cited), ...laggingRadius(design, cited, folder.slug)] : []),
  ];
  // That a line is still the template's is all there is to say of it.
  const isWritten = ({ path, line }: SpecFinding) =>
    !unwritten.some((each) => each.path === path && each.line === line);
  const files = Object.values(folder.files);
  const findings = inOrder([...unwritten, ...others.filter(isWritten)], files);

  const stage = stageOf(findings);
  return {
    slug: folder.slug,
    title: prose(requirements?.title ?? folder.slug),
    files,
    lite: folder.lite,
    isPrivate: folder.isPrivate,
    archived: folder.archived,
    updatedAt: new Date(folder.updatedAt).toISOString(),
    stage,
    problem: prose(wholeText(blocksOrOpening(requirements, "problem"))),
    criteria,
    findings,
    skipped: design && !graph ? ["the design's citations, which need @amk/codebase-memory"] : [],
    progress: lastProgress(written),
    next: nextStep(folder, stage, criteria, findings),
  };
}

const prose = (text: string) => clip(redact(text), MAX_PROSE_LENGTH);

function inOrder(findings: SpecFinding[], files: readonly string[]): SpecFinding[] {
  const weight = ({ rule, blocks }: SpecFinding) =>
    rule === "unreadable" ? -1 : ["ready", "done", undefined].indexOf(blocks);
  return findings.sort(
    (a, b) => weight(a) - weight(b) || files.indexOf(a.path) - files.indexOf(b.path) || a.line - b.line,
  );
}

function stageOf(findings: readonly SpecFinding[]): Stage {
  if (findings.some(({ blocks }) => blocks === "ready")) return "draft";
  return findings.some(({ blocks }) => blocks === "done") ? "ready" : "done";
}

function lastProgress({ documents }: WrittenSpec): string | undefined {
  const blocks = documents.find(({ kind }) => kind === "progress")?.sections.flatMap((each) => each.blocks);
  return prose(wholeText(blocks?.slice(-1) ?? [])) || undefined;
}

function nextStep(
  { slug, archived }: SpecFolder,
  stage: Stage,
  criteria: readonly Criterion[],
  [first]: readonly SpecFinding[],
): string {
  if (archived) return `Nothing. To take it up again: amk spec archive ${slug} --undo`;
  if (stage === "done" || !first) return `Recap the work. Once it has shipped: amk spec archive ${slug}`;

  const having = (state: Criterion["state"]) => criteria.find((each) => each.state === state);
  const due = stage === "ready" ? (having("reopened") ?? having("open")) : undefined;
  if (!due) return `${first.path}:${first.line}: ${first.message} ${first.fix}`;
  const command = verifyCommand(slug, due);
  return due.evidence || due.state === "reopened"
    ? `Verify ${due.id} again: ${command}`
    : `Build ${due.id} and its test, then: ${command}`;
}
