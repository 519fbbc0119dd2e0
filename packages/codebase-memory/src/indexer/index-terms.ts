import type { Reporter } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { encodePassages, type Passage } from "../facts/passage-terms.js";
import { KnownRows } from "../store/known-rows.js";
import { readRecord, writeRecord } from "../store/meta.js";
import { FileTable } from "../store/files.js";
import { SymbolTable } from "../store/symbols.js";
import { eraseTerms, filesWithoutTerms, writeTerms } from "../store/terms.js";
import { inWriteTransaction } from "../store/transactions.js";
import { parsedPaths } from "../store/word-filters.js";
import type { Disk } from "./disk.js";
import { documentPassages, sourcePassages } from "./passages.js";
import { openSearchable } from "./searchable-text.js";
import { Snapshot } from "./snapshot.js";

const DOCUMENT =
  /\.(mdx?|markdown|rst|adoc)$|(^|\/)(README|CONTRIBUTING|INSTALL|HACKING|TESTING)(\.txt)?$|(^|\/)docs?\/.*\.txt$/i;
/** These tell what was once done or who did it, or are amk's own notes and specs, which have their own searches. */
const RECORD =
  /(^|\/)(change-?logs?|changes|history|news|release[-_ ]?notes|releases|licen[cs]e|authors|code[-_]of[-_]conduct|\.changeset|\.agent|(issue|pull_request)_template)(\/|[._-][^/]*$|$)/i;
const MAX_DOCUMENT_LENGTH = 500_000;

/** Brings the search terms up to date, file by file. Only a question that ranks pays for this. */
export function indexTerms(database: Database, disk: Disk, reporter: Reporter): Promise<void> {
  return inWriteTransaction(database, reporter, async () => {
    const symbols = new SymbolTable(database, new FileTable(database));
    const parsed = parsedPaths(database);
    const documents = (readRecord(database, "listing")?.files ?? [])
      .map(({ path }) => path)
      .filter((path) => DOCUMENT.test(path) && !RECORD.test(path) && !parsed.has(path));
    const before = Snapshot.read(database, "documents");
    const snapshot = Snapshot.take(disk, documents, Date.now());

    const kept = new Set(documents);
    for (const path of before?.paths ?? []) if (!kept.has(path)) eraseTerms(database, path);
    const changed = [...snapshot.changedSince(before)];
    const files = filesWithoutTerms(database);
    const known = new KnownRows(database, disk.root, "terms", [...changed, ...files.map(({ path }) => path)]);
    /** A source file's terms also depend on its symbols, which `parsedAs` stands for. */
    function write(path: string, parsedAs: string, passagesOf: (text: string) => Passage[]): void {
      const file = openSearchable(disk.root, path);
      const digest = file.digest()?.concat(parsedAs);
      writeTerms(
        database,
        path,
        known.get(path, digest) ?? encodePassages(passagesOf(file.text() ?? "")),
        digest,
      );
    }

    for (const path of changed)
      write(path, "", (text) => documentPassages(path, text.slice(0, MAX_DOCUMENT_LENGTH).split("\n")));
    snapshot.write(database, "documents");
    writeRecord(database, "documentsAreListed", true);

    for (const [done, { id, path, digest }] of files.entries()) {
      write(path, digest, (text) => sourcePassages(text, symbols.termsIn(id)));
      reporter.onProgress?.({ step: "Indexing words", done: done + 1, total: files.length });
    }
  });
}
