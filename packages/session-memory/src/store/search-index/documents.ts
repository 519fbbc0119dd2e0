import { compoundTerms, stemTerms, tokenize } from "@amk/core/search";
import { isTurn, type EntryKind } from "../../entry.js";
import { pace } from "../../pace.js";
import { DAY_MS } from "../../time.js";
import type { Database } from "../database.js";
import { sql, type Sql } from "../sql.js";
import * as packing from "./packing.js";

/** The columns of an entry that the index is made from. */
export interface Source {
  seq: number;
  namespace: string;
  sessionKey: number | null;
  kind: EntryKind;
  at: number;
  speaker: string | null;
  tags: string;
  files: string;
  text: string;
}

/** `from` is everything after `FROM`. */
export function selectSources(database: Database, from: Sql): Promise<Source[]> {
  return database.all(
    sql`SELECT seq, namespace, session_key AS "sessionKey", kind, at, speaker, tags, files, text FROM ${from}`,
  );
}

/** Entries in the form that the index keeps. */
export interface Batch {
  documents: Int32Array;
  postings: Map<string, number[]>;
}

export async function buildBatch(sources: readonly Source[], firstSlot = 0): Promise<Batch> {
  const documents = new Int32Array(sources.length * packing.DOCUMENT_FIELDS);
  const postings = new Map<string, number[]>();

  for (const [index, source] of sources.entries()) {
    await pace();
    const words = tokenize(source.text);
    // A fact or a rule has no neighbours, even if it came from a conversation.
    const session = isTurn(source.kind) ? (source.sessionKey ?? 0) : 0;
    const shape = (Math.min(words.length, 0xffff) << packing.TRAIT_BITS) | traitsOf(source);
    documents.set(
      [source.seq, session, Math.floor(source.at / DAY_MS), shape],
      index * packing.DOCUMENT_FIELDS,
    );

    for (const [term, frequency] of countTerms(source, words)) {
      let list = postings.get(term);
      if (!list) postings.set(term, (list = []));
      list.push(packing.packPosting(firstSlot + index, frequency));
    }
  }
  return { documents, postings };
}

/** Marks the terms of a speaker's name. No word of a text starts with it. */
export const SPEAKER_PREFIX = "@";

/** "The user cannot log in" is not asking what the user said. */
const ROLE = /^(?:user|human|assistant|agent|ai|bot|model|system|tool|developer)$/i;

function countTerms({ text, speaker, tags, files }: Source, words: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of [...words, ...compoundTerms(text), ...stemTerms(text)])
    counts.set(term, (counts.get(term) ?? 0) + 1);

  const labels = [...JSON.parse(tags), ...JSON.parse(files)].join(" ");
  const speakers = speaker === null || ROLE.test(speaker) ? [] : tokenize(speaker);
  for (const term of [...tokenize(labels), ...speakers.map((name) => SPEAKER_PREFIX + name)]) {
    if (!counts.has(term)) counts.set(term, 1);
  }
  return counts;
}

const QUESTION = /[?？](?:\s|$)/;
const FIRST_PERSON = /\b(?:I|my|we|our)\b/i;
const TIME_EXPRESSION =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) (?:night|week|weekend|month|year)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d)\b/i;

function traitsOf({ kind, text }: Source): number {
  return (
    (isTurn(kind) ? 0 : packing.IS_FACT) |
    (kind === "rule" ? packing.IS_RULE : 0) |
    (kind === "reply" ? packing.IS_REPLY : 0) |
    (QUESTION.test(text) ? packing.HAS_QUESTION : 0) |
    (QUESTION.test(text.slice(-1)) ? packing.ENDS_IN_QUESTION : 0) |
    (FIRST_PERSON.test(text) ? packing.IN_FIRST_PERSON : 0) |
    (TIME_EXPRESSION.test(text) ? packing.MENTIONS_TIME : 0)
  );
}
