// How migration tools name their files, and which parts of them only undo a migration.
import { isTestFile } from "@amk/core/source";
import type { SyntaxTree } from "../../../../syntax/tree.js";
import { folderOf } from "../../../paths.js";

export const isSqlFile = (path: string) => /\.sql$/i.test(path);

/** Whether the SQL in a source file's strings counts as migrations. */
export function isMigrationSource(path: string): boolean {
  return /migrat|alembic/i.test(path) && !isSqlFile(path) && !isTestFile(path);
}

/** The version in `0002_name.sql`, `V1_2__name.sql`, `2024-01-31-name` or `Version20240131.php`. */
const VERSION = /^(?:[vmub]|version|migration|upgrade|update|patch)?[-_.]?(\d+(?:[-_.]\d+(?![a-z\d]))*)/i;

/** The folder of the series that a numbered file belongs to. Alembic gives its files hashes in place of numbers. */
export function seriesOf(path: string): string | undefined {
  const parts = path.split("/");
  const [name = "", folder = ""] = parts.toReversed();
  if (VERSION.test(folder) && (!VERSION.test(name) || /migrat/i.test(folderOf(folderOf(path)))))
    return folderOf(folderOf(path));
  return VERSION.test(name) || folder === "versions" ? folderOf(path) : undefined;
}

/** Compares versions as numbers, so that `V2` comes before `V2_1` and `V10`. */
export function byVersion(a: string, b: string): number {
  const [first, second] = [sortKey(a), sortKey(b)];
  return first === second ? 0 : first < second ? -1 : 1;
}

function sortKey(path: string): string {
  const padded = (version: string) =>
    (version.match(/\d+/g) ?? []).map((each) => each.padStart(24, "0")).join(".");
  return path
    .split("/")
    .map((part) => part.replace(VERSION, (_, version: string) => `${padded(version)} `))
    .join("/");
}

/** The id that a file gives itself, and the ids that it must follow, where a tool orders migrations that way. */
export function revisionIn(text: string): { id: string; parents: string[] } | undefined {
  const id = /^revision\b[^=\n]*=\s*["']([^"']+)/m.exec(text)?.[1];
  const parents = /^down_revision\b[^=\n]*=\s*(\([^)]*|.*)/m.exec(text)?.[1]?.match(/[^"'\s,(]+/g) ?? [];
  return id === undefined ? undefined : { id, parents };
}

const UNDO_FILE =
  /(^|[/._-])(down|undo|rollback|revert)\.\w+$|\.(down|undo)\.[^/]*$|(^|\/)(down|undo|rollbacks?|revert)\/[^/]*$|(^|\/)U\d[\d._]*__[^/]*$/i;

/** A comment that starts a section, or the head of a function such as `down` or `upgrade`. */
const DIRECTION = new RegExp(
  [
    String.raw`^[ \t]*(?:--|#)[-# \t/]*(?:\+goose |\+migrate |migrate:|[!@])(up|down|undo)s?\b`,
    String.raw`^[ \t]*--[ \t]*(up|down)(?: migration)?[ \t]*$`,
    String.raw`^-+ create above / (drop) below`,
    String.raw`\b(?:def|fn|func|function|async|void|const|public|exports)[ .](?:\([^()\n]*\) |self\.)?(up|down)(?:grade)?(?![a-z])`,
    String.raw`^[ \t]*(up|down)[ \t]*[:(]`,
  ].join("|"),
  "gim",
);

const sections = new WeakMap<SyntaxTree, (offset: number) => boolean>();

export function isUndoneAt(path: string, tree: SyntaxTree, offset: number): boolean {
  const isUndone = sections.get(tree) ?? undoneParts(path, tree.source);
  sections.set(tree, isUndone);
  return isUndone(offset);
}

/** Returns a test of whether an offset is in a file or a section that only undoes a migration. */
export function undoneParts(path: string, text: string): (offset: number) => boolean {
  if (UNDO_FILE.test(path)) return () => true;
  const marks = [...text.matchAll(DIRECTION)];
  return (offset) => {
    const direction = marks
      .findLast(({ index }) => index < offset)
      ?.slice(1)
      .find(Boolean);
    return direction !== undefined && direction.toLowerCase() !== "up";
  };
}
