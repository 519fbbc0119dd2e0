import { testRuleOf, type TestSign } from "@amk/core/source";
import type { Database } from "@amk/core/sqlite";
import type { Project } from "../languages/description.js";

/** The files that are only probably tests, and that the product imports, directly or through one another. */
const IMPORTED_BY_PRODUCT = `
  WITH RECURSIVE
    doubtful (importer, id, is_from_product) AS MATERIALIZED (
      SELECT i.file, target.id, source.test_verdict = 'code' AND source.test_sign <> 'imports'
      FROM imports i
      CROSS JOIN files target INDEXED BY files_probably_tests ON target.unit = i.unit AND target.test_verdict = 'probably-test'
      CROSS JOIN files source ON source.id = i.file
      WHERE source.family = target.family AND coalesce(i.path, target.path) = target.path
        -- Tools' settings and stories import the helpers of tests, and are no part of the product.
        AND source.path NOT LIKE '%.config.%' AND source.path NOT LIKE '%.setup.%' AND source.path NOT LIKE '%.stories.%'
        AND source.path NOT LIKE '%setupTests.%' AND source.path NOT LIKE '%test-setup.%' AND source.path NOT LIKE '%test-utils.%'
    ),
    product (id) AS (
      SELECT id FROM doubtful WHERE is_from_product
      UNION SELECT doubtful.id FROM doubtful JOIN product ON product.id = doubtful.importer
    )
  SELECT id FROM product`;

/** Decides which files are tests. It applies the rule to the files that have no verdict, or with `everywhere` to all. */
export async function markTests(
  database: Database,
  project: Project,
  { everywhere }: { everywhere: boolean },
): Promise<void> {
  const files = database
    .query<{ id: number; path: string; sign: TestSign; verdict: string | null }>(
      "SELECT id, path, test_sign AS sign, test_verdict AS verdict FROM files WHERE ? OR test_verdict IS NULL",
    )
    .all(Number(everywhere));
  const write = database.query("UPDATE files SET test_verdict = ?1, is_test = (?1 <> 'code') WHERE id = ?2");
  // Building the rule reads every path, and most edits do not need the rule.
  if (files.length > 0) {
    const rule = await testRuleOf(project);
    for (const { id, path, sign, verdict: before } of files) {
      const verdict = rule(path, sign);
      if (verdict !== before) write.run(verdict, id);
    }
  }
  database.exec(
    `UPDATE files SET is_test = id NOT IN (${IMPORTED_BY_PRODUCT}) WHERE test_verdict = 'probably-test'`,
  );
}

/** Returns a function that gives a file its verdict back after it is written again, if its text shows the same sign. */
export function keepTestVerdict(database: Database, id: number): () => void {
  const before = database
    .query<{ sign: string; verdict: string | null; isTest: number }>(
      "SELECT test_sign AS sign, test_verdict AS verdict, is_test AS isTest FROM files WHERE id = ?",
    )
    .get(id);
  const sql = "UPDATE files SET test_verdict = ?, is_test = ? WHERE id = ? AND test_sign = ?";
  return () => {
    if (before) database.query(sql).run(before.verdict, before.isTest, id, before.sign);
  };
}
