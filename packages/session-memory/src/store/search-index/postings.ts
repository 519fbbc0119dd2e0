import { inBatches, insertRows, selectOne, type Database } from "../database.js";
import { among, asBytes, byDialect, endToEnd, JSON_ARRAY, JSON_LIST, sql, type Sql } from "../sql.js";
import { bytesOf, unpackPostings } from "./packing.js";

/** Every term from `first` to `last`. */
export type TermRange = readonly [first: string, last: string];

/** Reads the rows of `from` as one, since each row and blob that crosses from the database costs more than finding it did. */
async function selectPacked<Label>(
  database: Database,
  label: Sql,
  from: Sql,
): Promise<[Label, Uint16Array][]> {
  const found = await selectOne<{ parts: string; postings: Uint8Array | null }>(
    database,
    sql`SELECT ${JSON_LIST}(${JSON_ARRAY}(${label}, length(postings) / 2)) AS parts, ${endToEnd("postings")} AS postings
      FROM ${from}`,
  );
  if (!found?.postings) return [];
  const postings = unpackPostings(found.postings);
  const parts: [Label, count: number][] = JSON.parse(found.parts);
  let end = 0;
  return parts.map(([name, count]) => [name, postings.subarray(end, (end += count))]);
}

/** The postings of each term in `ranges`, by the index of its range and by its segment, in order of segment and term. */
export function selectPostings(
  database: Database,
  segments: readonly number[],
  ranges: readonly TermRange[],
): Promise<[[range: number, segment: number], Uint16Array][]> {
  // The ranges go as the members of an object, in which a name may come twice.
  const members = ranges.map((range) => range.map((term) => JSON.stringify(term.toWellFormed())).join(":"));
  const [rangeList, segmentList] = [`{${members.join()}}`, JSON.stringify(segments)];
  const isWanted = sql`term BETWEEN wanted.key AND wanted.value`;
  const from = byDialect({
    sqlite: sql`json_each(${rangeList}) AS wanted CROSS JOIN json_each(${segmentList}) AS listed
      CROSS JOIN index_postings WHERE segment = listed.value AND ${isWanted}`,
    postgres: sql`json_each_text(${rangeList}::json) WITH ORDINALITY AS wanted(key, value, number)
      CROSS JOIN json_array_elements_text(${segmentList}::json) AS listed(value)
      CROSS JOIN LATERAL (
        SELECT segment, postings FROM index_postings WHERE segment = listed.value::bigint AND ${isWanted} ORDER BY term
      ) AS found`,
  });
  const range = byDialect({ sqlite: sql`wanted.rowid`, postgres: sql`wanted.number - 1` });
  return selectPacked(database, sql`${JSON_ARRAY}(${range}, segment)`, from);
}

type Lists = Iterable<readonly [term: string, postings: ArrayLike<number>]>;

async function writePostings(
  database: Database,
  segment: number,
  lists: Lists,
  postings: Sql,
): Promise<void> {
  for (const batch of inBatches([...lists])) {
    const rows = batch.map(([term, list]) => ({ segment, term, postings: bytesOf(Uint16Array.from(list)) }));
    const merge = sql`ON CONFLICT (segment, term) DO UPDATE SET postings = ${postings}`;
    await insertRows(database, "index_postings", rows, merge);
  }
}

export function addPostings(database: Database, segment: number, lists: Lists): Promise<void> {
  return writePostings(database, segment, lists, asBytes(sql`index_postings.postings || excluded.postings`));
}

const TERMS_AT_ONCE = 2_000;

/**
 * Removes the postings that `isRemoved` picks from `terms`, or else from every term of the segment. An entry's text
 * would not tell for sure which terms have it, since another version of Node may split words otherwise.
 */
export async function removePostings(
  database: Database,
  segment: number,
  isRemoved: (posting: number) => boolean,
  terms?: readonly string[],
): Promise<void> {
  const own = sql`index_postings WHERE segment = ${segment} ${terms ? sql`AND term ${among(terms)}` : sql``}`;
  for (let after: string | undefined = ""; after !== undefined;) {
    const page: Sql = sql`(SELECT term, postings FROM ${own} AND term > ${after} ORDER BY term LIMIT ${TERMS_AT_ONCE}) AS page`;
    const lists = await selectPacked<string>(database, sql`term`, page);
    after = lists[TERMS_AT_ONCE - 1]?.[0];

    const changed = lists
      .filter(([, list]) => list.some(isRemoved))
      .map(([term, list]) => [term, list.filter((posting) => !isRemoved(posting))] as const);
    const unused = changed.filter(([, list]) => list.length === 0).map(([term]) => term);
    const shortened = changed.filter(([, list]) => list.length > 0);
    if (unused.length > 0)
      await database.run(
        sql`DELETE FROM index_postings WHERE segment = ${segment} AND term ${among(unused)}`,
      );
    await writePostings(database, segment, shortened, sql`excluded.postings`);
  }
}
