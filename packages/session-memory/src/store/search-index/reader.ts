import { STEM_PREFIX } from "@amk/core/search";
import type { Database } from "../database.js";
import { sql } from "../sql.js";
import {
  DOCUMENT_FIELDS,
  FREQUENCY_BITS,
  MAX_FREQUENCY,
  packPosting,
  REMOVED,
  SEQ,
  unpackDocuments,
} from "./packing.js";
import { segmentsOf } from "./segments.js";

/** A segment as it would be had its removed entries never been there. */
export interface ReadSegment {
  segment: number;
  lastSeq: number;
  documents: Int32Array;
  /** Whether any of its texts is in a language other than English. */
  hasStems: boolean;
  /** Turns stored postings into those that fit `documents`. */
  renumber(postings: Uint16Array): Uint16Array;
}

interface Row {
  segment: number;
  lastSeq: number;
  removed: number;
  stems: number | null;
  documents: Uint8Array;
}

export async function readSegments(database: Database, namespace: string): Promise<ReadSegment[]> {
  const stems = sql`SELECT 1 FROM index_postings WHERE index_postings.segment = index_segments.segment
    AND term BETWEEN ${STEM_PREFIX} AND ${`${STEM_PREFIX}\uffff`} LIMIT 1`;
  const rows = await database.all<Row>(sql`
    SELECT segment, last_seq AS "lastSeq", removed, (${stems}) AS stems, documents
    FROM ${segmentsOf(namespace)} ORDER BY last_seq`);
  return rows.map(({ segment, lastSeq, removed, stems, documents: bytes }) => {
    const documents = unpackDocuments(bytes);
    const read = { segment, lastSeq, hasStems: stems !== null };
    return {
      ...read,
      ...(removed > 0 ? closeGaps(documents) : { documents, renumber: (postings) => postings }),
    };
  });
}

function closeGaps(documents: Int32Array): Pick<ReadSegment, "documents" | "renumber"> {
  const slots = new Uint16Array(documents.length / DOCUMENT_FIELDS);
  let kept = 0;
  for (let slot = 0; slot < slots.length; slot++) {
    const start = slot * DOCUMENT_FIELDS;
    if (documents[start + SEQ] === REMOVED) continue;
    slots[slot] = kept;
    documents.copyWithin(kept++ * DOCUMENT_FIELDS, start, start + DOCUMENT_FIELDS);
  }
  return {
    documents: documents.subarray(0, kept * DOCUMENT_FIELDS),
    renumber: (postings) =>
      postings.map((posting) => packPosting(slots[posting >> FREQUENCY_BITS] ?? 0, posting & MAX_FREQUENCY)),
  };
}
