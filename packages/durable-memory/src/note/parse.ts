import { basename } from "node:path";
import { tidyAnchor, whyUnusable } from "@amk/core/anchors";
import { FieldReader, type Fault } from "./fields.js";
import { fieldAt, findFrontMatter, readFrontMatter, Unreadable, type Span } from "./front-matter.js";
import { idFromName, isId, versionOf } from "./ids.js";
import { sectionsOf } from "./markdown.js";
import { FORMAT, KINDS, PROVENANCES, STATUSES, type FieldName, type Note, type Scope } from "./model.js";
import { findStrayField } from "./stray-fields.js";

/** A note, with what it takes to point into its file. */
export interface NoteFile {
  note: Note;
  text: string;
  /** The line on which the body starts. */
  bodyLine: number;
  faults: Fault[];
  unknownFields: Map<string, unknown>;
}

const COMMAS = /[,;]\s*/;
const KIND_SYNONYMS = { deadend: "dead-end", adr: "decision" } as const;
const STATUS_SYNONYMS = { accepted: "active", proposed: "draft" } as const;

/** Reads `text`, which has `\n` line endings. Throws `Unreadable`; a mere bad field is one of `faults`. */
export function parseNote(text: string, place: { path: string; scope: Scope }): NoteFile {
  const lines = text.split("\n");
  refuseConflicts(lines);
  const span = findFrontMatter(lines);
  const read = new FieldReader(span ? readFrontMatter(lines, span) : new Map());
  refuseOtherFormats(read.text("format"), span);

  const firstProse = lines.findIndex((line, at) => at > (span?.end ?? -1) && line.trim() !== "");
  const body = firstProse < 0 ? "" : lines.slice(firstProse).join("\n").trimEnd();
  const name = basename(place.path).replace(/\.\w+$/, "");

  const missing: FieldName[] = [];
  const or = <Value>(field: FieldName, value: Value | undefined, fallback: () => Value): Value => {
    if (value === undefined && !read.faults.some((fault) => fault.field === field)) missing.push(field);
    return value ?? fallback();
  };
  const stated = {
    id: or("id", readId(read), () => idFromName(name)),
    kind: or("kind", read.choice("kind", KINDS, KIND_SYNONYMS), () => "guide" as const),
    title: or("title", read.text("title"), () => sectionsOf(body)[1]?.heading ?? name),
    provenance: or("provenance", read.choice("provenance", PROVENANCES), () => "stated" as const),
    created: or("created", read.date("created"), () => undefined),
    ...readOptional(read),
  };

  return {
    note: { ...stated, body, version: versionOf(stated, body), ...place, missing },
    text,
    bodyLine: firstProse < 0 ? lines.length : firstProse + 1,
    faults: [...read.faults, ...strayFields(lines, span)],
    unknownFields: read.unread,
  };
}

function strayFields(lines: readonly string[], span: Span | undefined): Fault[] {
  const at = findStrayField(lines, span ? span.end + 1 : 0);
  if (at === undefined) return [];
  const message =
    'This field is not read. Fields belong between two lines of "---", with nothing above the first. Put an example in a code fence.';
  return [{ field: "", line: at + 1, message }];
}

function readOptional(read: FieldReader) {
  const stamps = Object.entries(read.table("stamps"));
  return {
    status: read.choice("status", STATUSES, STATUS_SYNONYMS) ?? "active",
    author: read.text("author"),
    evidence: read.list("evidence"),
    tags: read.list("tags", COMMAS),
    repos: read.list("repos", COMMAS),
    repoIds: read.list("repoIds", COMMAS),
    related: read.list("related", COMMAS),
    validFrom: read.date("validFrom"),
    validUntil: read.date("validUntil"),
    reviewBy: read.date("reviewBy"),
    key: read.text("key"),
    value: read.text("value"),
    coexistsWith: read.list("coexistsWith", COMMAS),
    coexistsWhy: read.text("coexistsWhy"),
    owner: read.text("owner"),
    enforcement: read.text("enforcement"),
    resolvedBy: read.text("resolvedBy"),
    stillHolds: read.text("stillHolds"),
    supersedes: read.list("supersedes", COMMAS),
    supersededBy: read.text("supersededBy"),
    supersededOn: read.date("supersededOn"),
    retractedBecause: read.text("retractedBecause"),
    allowPersonalData: read.text("allowPersonalData"),
    allowInstructions: read.text("allowInstructions"),
    reused: read.reuses("reused"),
    appliesTo: readAnchors(read, "appliesTo"),
    anchors: readAnchors(read, "anchors"),
    stamps: Object.fromEntries(stamps.map(([anchor, stamp]) => [tidyAnchor(anchor), stamp])),
  };
}

function readId(read: FieldReader): string | undefined {
  const id = read.text("id")?.normalize("NFC");
  if (id === undefined || isId(id)) return id;
  return read.reject("id", "it may hold only letters, digits, hyphens, underscores and single dots");
}

function readAnchors(read: FieldReader, field: FieldName): string[] {
  const anchors = new Set(read.list(field, /,\s+/).map(tidyAnchor));
  return [...anchors].filter((anchor) => {
    const why = whyUnusable(anchor);
    if (why) read.reject(field, `${JSON.stringify(anchor)} ${why}`);
    return !why;
  });
}

const CONFLICT_MARKER = /^(?:<{7}|>{7}|\|{7})(?: |$)/;

/** Git puts its markers inside blocks of code too, so a note that shows them as an example must indent them. */
function refuseConflicts(lines: readonly string[]): void {
  const at = lines.findIndex((line) => CONFLICT_MARKER.test(line));
  if (at >= 0) throw new Unreadable("It holds the markers of an unresolved merge conflict.", at + 1);
}

function refuseOtherFormats(format: string | undefined, span: Span | undefined): void {
  if (Number(format) > FORMAT)
    throw new Unreadable(`A newer amk wrote it (format ${format}): update amk.`, (span?.start ?? 0) + 1);
}

/** The line of a field, or of the `value` within it. Line 1 if the file lacks the field. */
export function lineOf({ text, bodyLine }: NoteFile, field: string, value?: string): number {
  const lines = text.split("\n", bodyLine);
  const start = lines.findIndex((line) => fieldAt(line) === field);
  if (start < 0 || value === undefined) return Math.max(start, 0) + 1;
  const within = lines.findIndex(
    (line, at) => at >= start && line.replace(/(?<!["'\s])["'\s]+$/, "").endsWith(value),
  );
  const isLater = lines.slice(start + 1, within + 1).some((line) => fieldAt(line) !== undefined);
  return (within < 0 || isLater ? start : within) + 1;
}
