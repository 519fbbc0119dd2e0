// A new migration removes a column without touching the file that defines it.
import { SCHEMA_FAMILY } from "../../languages/schemas.js";
import type { Model } from "../../model/model.js";
import { tableKey, type Declared } from "../../model/schema/replay.js";
import { Schemas, mayDefineTables, schemasOf } from "../../model/schema/series.js";
import { declarationOf, inOwnFamily } from "../../model/schema/tables.js";
import { textFile } from "../../model/text/text-file.js";
import type { Edit, OldFile } from "./edits.js";

/** The edits, with the tables and columns that the changed migrations drop or rename. */
export function withSchemaEdits(model: Model, files: readonly OldFile[], edits: readonly Edit[]): Edit[] {
  const touched = files.filter(({ path, status }) => status !== "removed" && mayDefineTables(path));
  if (touched.length === 0) return [...edits];
  const earlier = new Map(
    files.filter(({ status }) => status !== "added").map((file) => [file.was ?? file.path, file.before]),
  );
  const isChanged = new Set(files.map(({ path }) => path));
  const paths = [
    ...model.files
      .all()
      .map(({ path }) => path)
      .filter((path) => !isChanged.has(path)),
    ...earlier.keys(),
  ];
  const former = new Schemas(paths, (path) => earlier.get(path) ?? textFile(model, path).text);

  const declaredAround = (schemas: Schemas) =>
    [...new Set(touched.flatMap(({ path }) => schemas.around(path)))].flatMap(
      ({ declarations }) => declarations,
    );
  const living = (all: readonly Declared[]) => new Set(all.filter(({ fate }) => !fate).map(keyOf));
  const today = declaredAround(schemasOf(model));
  // A table that only a file such as `schema.sql` creates is in no series until a migration alters it.
  const bases = [...new Set(today.map(({ change }) => change.path))].filter((path) => !isChanged.has(path));
  const lived = living([
    ...declaredAround(former),
    ...bases.flatMap((path) => former.around(path).slice(-1)).flatMap(({ declarations }) => declarations),
  ]);

  const rest = new Set(edits);
  const found = new Map<string, Edit>();
  for (const declared of today) {
    const { change, fate, followsTable } = declared;
    if (!fate || !isChanged.has(fate.path) || !lived.has(keyOf(declared))) continue;
    // A table stands for its columns, unless it is still there under the same name.
    if (
      change.column !== undefined &&
      followsTable &&
      !schemasOf(model)
        .around(fate.path)
        .some(({ tables }) => tables.some(({ name }) => tableKey(name) === tableKey(change.table)))
    )
      continue;

    const name = (change.to ?? change.column ?? change.table).replace(/.*\./, "");
    const renamed = edits.find(({ before, now }) => {
      const there =
        now && !before && now.path === fate.path && now.line === fate.line
          ? declarationOf(model, now)
          : undefined;
      return there && `.${fate.to}`.endsWith(`.${now?.name}`) && there.table === declared.table;
    });
    if (renamed) rest.delete(renamed);
    const isColumn = change.column !== undefined;
    const before: Edit["before"] = {
      name,
      qualifiedName: isColumn ? `${change.table}.${name}` : (change.to ?? change.table),
      kind: isColumn ? "property" : "struct",
      family: SCHEMA_FAMILY,
      // Its place is the statement that takes it away, because that is what the diff shows.
      path: fate.path,
      line: fate.line,
      startLine: fate.line,
      endLine: fate.line,
      signature: name,
      fingerprint: "",
      isLocal: false,
    };
    found.set(keyOf(declared), { before, now: renamed?.now });
  }
  return [...rest, ...found.values()].map((edit) => ({
    ...edit,
    now: edit.now && inOwnFamily(model, edit.now),
  }));
}

function keyOf({ change: { table, column, to } }: Declared): string {
  return column === undefined ? tableKey(to ?? table) : `${tableKey(table)}.${(to ?? column).toLowerCase()}`;
}
