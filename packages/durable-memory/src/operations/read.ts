import { describeAnchor } from "@amk/core/anchors";
import { clip, renderPage, type Page } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import type { DurableMemory } from "../memory.js";
import type { ShownNote } from "../search/browse.js";
import type { Hit } from "../search/search.js";
import type { NoteSummary } from "../view.js";
import { describePassage, describeFreshness, headline, quoted } from "../wording.js";
import { filterFields, idField, optionalText } from "./shared.js";

/** With the line that says how to go on, three hits stay within 4 KB. */
const BYTES_PER_HIT = 1_300;
const MAX_SEARCH_BYTES = 12_000;

export const search = defineOperation({
  name: "notes search",
  description:
    "Search the saved decisions, dead ends, conventions and stories. Says if their code has changed.",
  effect: "read",
  input: {
    words: field.text("Plain words"),
    ...filterFields,
    section: optionalText("Only under such a heading"),
    docs: field.flag("Also other Markdown files"),
    ...field.paging(3),
  },
  positionals: ["words"],
  run: (memory: DurableMemory, { words, ...options }) => memory.search(words, options),
  render(found, { offset, limit, docs }) {
    if (found.total === 0)
      return `No note matches.${docs ? "" : " --docs also searches the other Markdown files."}`;
    const maxBytes = Math.min(Math.max(limit, 3) * BYTES_PER_HIT, MAX_SEARCH_BYTES);
    return renderPage(found, describeHit, { offset, maxBytes, narrow: "narrow with --kind" }).join("\n");
  },
});

function describeHit(hit: Hit): string {
  const place = `${hit.path}:${hit.line}`;
  const weak = hit.weak ? ["weak match"] : [];
  const passage = describePassage(hit.section, hit.sentence);
  if (hit.kind === "doc") return [`${place}  doc${hit.weak ? " (weak match)" : ""}`, passage].join("\n  ");

  const redirect =
    hit.redirectedFrom.length > 0 && `replaces ${hit.redirectedFrom.slice(0, 3).join(", ")} (superseded)`;
  const lines = [`${place}  ${headline(hit, hit.status, ...weak)}`, redirect, passage];
  return [...lines, `cite ${hit.cite}; ${describeFreshness(hit)}`].filter(Boolean).join("\n  ");
}

export const list = defineOperation({
  name: "notes list",
  description: "The notes, newest first, each with whether its code has changed.",
  effect: "read",
  input: {
    ...filterFields,
    all: field.flag("Also drafts, and notes that are superseded, retracted or outside their dates"),
    full: field.flag("With --json: each note's body and all its fields"),
    ...field.paging(40),
  },
  run: (memory: DurableMemory, { full, ...options }): Promise<Page<NoteSummary | ShownNote>> =>
    full ? memory.listInFull(options) : memory.list(options),
  render(found, { offset }) {
    if (found.total === 0) return 'No notes. Write one with "amk notes add".';
    return renderPage(found, describeRow, { offset, narrow: "narrow with --kind or --tag" }).join("\n");
  },
});

function describeRow(note: NoteSummary): string {
  const remarks = [
    note.supersededBy ? `see ${note.supersededBy}` : note.status === "live" && describeFreshness(note),
    note.missing.length > 0 && `lacks ${note.missing.join(", ")}`,
  ].filter(Boolean);
  return `${note.id}  ${headline(note, note.status)}${remarks.length > 0 ? `  [${remarks.join("; ")}]` : ""}`;
}

export const notesFor = defineOperation({
  name: "notes for",
  description: "The notes that bear on a file, a folder or a symbol, closest first.",
  effect: "read",
  input: { path: field.text("A path, path#symbol or a symbol's name"), ...field.paging(10) },
  positionals: ["path"],
  run: (memory: DurableMemory, { path, ...paging }, { cwd }) => memory.for(path, { ...paging, cwd }),
  render(found, { path, offset }) {
    if (found.total === 0) return `No live note bears on ${path}.`;
    const row = (note: NoteSummary) =>
      [
        `${note.path}  ${headline(note)}`,
        note.gist && quoted(note.gist),
        `cite ${note.cite}; ${describeFreshness(note)}`,
      ]
        .filter(Boolean)
        .join("\n  ");
    return renderPage(found, row, { offset, narrow: "name one symbol as path#symbol" }).join("\n");
  },
});

const MAX_BODY_LENGTH = 12_000;

export const show = defineOperation({
  name: "notes show",
  description: "One note in full. Give id@version for an earlier version that amk showed.",
  effect: "read",
  input: { id: idField },
  positionals: ["id"],
  run: (memory: DurableMemory, { id }) => memory.show(id),
  render(note) {
    if (note.earlier)
      return `${note.earlier.cite}, an earlier version of ${note.cite}\n${blockQuote(note.earlier.text, note.path)}`;
    const facts = factsOf(note).flatMap(([label, value]) => (value ? [`${label}: ${value}`] : []));
    const heading = `${note.path}  ${headline(note, note.status)}`;
    return [heading, ...facts, ...(note.body ? [blockQuote(note.body, note.path)] : [])].join("\n");
  },
});

function factsOf(note: ShownNote): [label: string, value: string | undefined][] {
  const { validFrom, validUntil } = note;
  return [
    ["cite", note.cite],
    ["superseded by", note.supersededBy],
    ["retracted because", note.retractedBecause && quoted(note.retractedBecause)],
    ["resolved by", note.resolvedBy && quoted(note.resolvedBy)],
    ["created", [note.created, note.author].filter(Boolean).join(" by ")],
    [
      "valid",
      [validFrom && `from ${validFrom}`, validUntil && `until ${validUntil}`].filter(Boolean).join(" "),
    ],
    ["review by", note.reviewBy],
    ["claims", note.key && quoted(`${note.key} = ${note.value}`)],
    ["owner", note.owner],
    ["enforced by", note.enforcement],
    ["evidence", note.evidence.map(quoted).join(", ")],
    ["tags", note.tags.join(", ")],
    ["repositories", note.repos.join(", ")],
    ["supersedes", note.supersedes.join(", ")],
    ["related", note.related.join(", ")],
    ["applies to", note.appliesTo.join(", ")],
    ...note.code.map((anchor): [string, string] => ["anchor", describeAnchor(anchor)]),
    ...note.reused.map((reuse): [string, string] => [reuse.outcome, `${reuse.note} ${quoted(reuse.quote)}`]),
    ["front matter lacks", note.missing.join(", ")],
  ];
}

function blockQuote(text: string, path: string): string {
  const lines = clip(text.trimEnd(), MAX_BODY_LENGTH)
    .split("\n")
    .map((line) => `> ${line}`.trimEnd());
  return [...lines, ...(text.trimEnd().length > MAX_BODY_LENGTH ? [`… read the rest in ${path}`] : [])].join(
    "\n",
  );
}
