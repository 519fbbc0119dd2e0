import { AmkError, isAmkError } from "@amk/core";
import { splitAnchor } from "@amk/core/anchors";
import { EditPlan, readBlock, writeBlock } from "@amk/core/edits";
import { clip, codeSpan, estimateTokens, markdownLine } from "@amk/core/output";
import { findOmissions, type Omission } from "@amk/core/project";
import { checkNotes, type NoteFreshness } from "../anchors/freshness.js";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { notCheckedOut, type Finding } from "../gate/finding.js";
import { isSafeToPush } from "../gate/safety.js";
import { gistOf } from "../note/markdown.js";
import { placesOf, type Kind, type Note } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { byUrgency } from "../search/select.js";
import type { BrokenFile } from "../store/shelf.js";

const FILE = "AGENTS.md";
const BLOCK = "notes";
const GIST_LENGTH = 200;
const MAX_PLACES = 3;

const HEADINGS = new Map<Kind, string>([
  ["hazard", "Hazards"],
  ["convention", "Conventions"],
  ["dead-end", "Dead ends"],
]);

export interface Compiled {
  path: string;
  /** Whether the file differed. A dry run leaves it as it was. */
  changed: boolean;
  diff: string;
  tokens: number;
  included: string[];
  withheld: { id: string; reason: "stale" | "unchecked" | "unsafe" | "over budget" }[];
}

type FreshnessOf = (note: Note) => NoteFreshness;

export async function compile(context: Context, isDryRun: boolean): Promise<Compiled> {
  const notebook = readNotebook(context, "team");
  warnOfBroken(context, notebook);
  const live = notebook.files.filter(
    ({ note }) => HEADINGS.has(note.kind) && notebook.lifeOf(note, context.today) === "live",
  );
  const omission = omissionFor(context, live, notebook.broken);
  if (omission) {
    throw new AmkError("not_checked_out", `${FILE} cannot be compiled here: ${omission.reason}.`, {
      hint: `Nothing was changed. To mend that, ${omission.fix}.`,
    });
  }
  const { block, ...report } = planBlock(
    context,
    live,
    await checkNotes(
      context,
      live.map(({ note }) => note),
    ),
  );

  const plan = new EditPlan(context.root);
  const text = plan.readText(FILE) ?? "";
  const written = readBlock(text, BLOCK);
  const changed = written === undefined ? live.length > 0 : !areAlike(written, block);
  if (changed) plan.write(FILE, writeBlock(text, BLOCK, block));
  const diff = plan.diff();
  if (!isDryRun) plan.apply();
  return { path: FILE, changed, diff, tokens: estimateTokens(block), ...report };
}

/** What the block depends on and this checkout leaves out. Compiling without it would drop rules that still hold. */
function omissionFor(
  { root, checkout }: Context,
  live: readonly NoteFile[],
  broken: readonly BrokenFile[],
): Omission | undefined {
  const anchors = live.flatMap(({ note }) => (HEADINGS.has(note.kind) ? note.anchors : []));
  return (
    findOmissions(root, [FILE])[0] ??
    broken.find(({ omission }) => omission)?.omission ??
    anchors.flatMap((anchor) => checkout.omissionsOf(splitAnchor(anchor).path))[0]
  );
}

/** A team opts in by compiling once. Until then there is no block to lag. */
export function checkCompiled(
  context: Context,
  live: readonly NoteFile[],
  broken: readonly BrokenFile[],
  freshnessOf: FreshnessOf,
): Finding[] {
  const finding = (line: number, message: string, fix = "amk notes compile"): Finding[] => [
    { rule: "compiled-block", severity: "error", path: FILE, line, message, fix },
  ];
  const omission = omissionFor(context, live, broken);
  // A note or an anchor that is left out has a finding of its own.
  if (omission) return omission.path === FILE ? [notCheckedOut(FILE, omission)] : [];
  try {
    const text = new EditPlan(context.root).read(FILE)?.toString() ?? "";
    const written = readBlock(text, BLOCK);
    if (written === undefined || areAlike(written, planBlock(context, live, freshnessOf).block)) return [];
    const line = text.split("\n").findIndex((each) => each.includes(`amk:${BLOCK}:begin`)) + 1;
    return finding(line, "The block of notes here is not what the notes now say.");
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return finding(1, error.message, error.hint);
  }
}

/** A Markdown formatter may wrap lines, escape characters and change the marks of emphasis. */
function areAlike(one: string, other: string): boolean {
  const plain = (text: string) => text.replace(/[\s\\]/g, "").replace(/[*_]/g, "-");
  return plain(one) === plain(other);
}

function planBlock({ settings }: Context, live: readonly NoteFile[], freshnessOf: FreshnessOf) {
  const withheld: Compiled["withheld"] = [];
  const included: Note[] = [];
  // With every heading counted in, an entry's cost does not depend on the others.
  let room =
    settings.compileTokens -
    estimateTokens(`${renderBlock([], true)}\n\n### ${[...HEADINGS.values()].join("\n\n\n### ")}\n\n`);
  const candidates = live
    .filter(({ note }) => HEADINGS.has(note.kind))
    .sort((a, b) => byUrgency(a.note, b.note));

  for (const file of candidates) {
    const { note } = file;
    const { freshness } = freshnessOf(note);
    const cost = estimateTokens(`${renderEntry(note)}\n`);
    if (freshness === "changed" || freshness === "gone") withheld.push({ id: note.id, reason: "stale" });
    else if (freshness === "unchecked") withheld.push({ id: note.id, reason: "unchecked" });
    else if (cost > room) withheld.push({ id: note.id, reason: "over budget" });
    else if (!isSafeToPush(file)) withheld.push({ id: note.id, reason: "unsafe" });
    else {
      included.push(note);
      room -= cost;
    }
  }
  const hasMore = withheld.some(({ reason }) => reason === "over budget");
  return { block: renderBlock(included, hasMore), included: included.map(({ id }) => id), withheld };
}

function renderBlock(notes: readonly Note[], hasMore: boolean): string {
  const groups = [...HEADINGS].flatMap(([kind, heading]) => {
    const entries = notes.filter((note) => note.kind === kind).map(renderEntry);
    return entries.length > 0 ? [`### ${heading}`, entries.join("\n")] : [];
  });
  const source = "Written by `amk notes compile` from `.agent/notes/`. Edit the notes, not this block.";
  const more = hasMore ? ["More notes apply: `amk notes for PATH`."] : [];
  return ["## The team's notes", source, ...groups, ...more].join("\n\n");
}

function renderEntry(note: Note): string {
  const { title, body, owner, enforcement, provenance, key, value } = note;
  const places = placesOf(note);
  const where = [...places.slice(0, MAX_PLACES).map(codeSpan), ...(places.length > MAX_PLACES ? ["…"] : [])];
  const parts = [
    `- **${markdownLine(clip(title, GIST_LENGTH))}**${where.length > 0 ? ` (${where.join(", ")})` : ""}`,
    provenance === "assumption" && "Assumed.",
    key && `${codeSpan(`${key} = ${value}`)}.`,
    markdownLine(gistOf(body, GIST_LENGTH)),
    owner && `Owner: ${markdownLine(owner)}.`,
    enforcement && `Enforced by ${markdownLine(enforcement)}.`,
  ];
  return parts.filter(Boolean).join(" ");
}
