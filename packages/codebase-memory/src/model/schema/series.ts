// Sorts a project's schema files into series of migrations. A file without a version is a series of its own.
import { folderOf } from "../../languages/paths.js";
import { byVersion, isMigrationSource, isSchemaFile, revisionIn } from "../../languages/schemas.js";
import { schemaChangesIn, seriesOf } from "../../languages/schemas.js";
import { cached, groupBy } from "../lists.js";
import { memoize } from "../memoize.js";
import { textFile, type TextFile } from "../text/text-file.js";
import { replay, tableKey, type Schema } from "./replay.js";

export const mayDefineTables = (path: string) => isSchemaFile(path) || isMigrationSource(path);

/** Whether a file records a past step, so that the names in it are meant to stay as they are. */
export function isMigration(path: string): boolean {
  return (
    isMigrationSource(path) || (isSchemaFile(path) && (seriesOf(path) !== undefined || /migrat/i.test(path)))
  );
}

const ALTERS_SCHEMA =
  /\b(create|alter|drop|add|remove|rename)[\s_]*(table|column|field|model|index)|\b(up|upgrade|down|migrate)\s*[(:=]|ModelSnapshot/i;

/** Code that imports or exports users' data is also called a migration, and that code must follow the schema. */
export function isPastStep({ path, text }: Pick<TextFile, "path" | "text">): boolean {
  return (
    isMigration(path) && (isSchemaFile(path) || seriesOf(path) !== undefined || ALTERS_SCHEMA.test(text))
  );
}

export const schemasOf = memoize(
  (model) =>
    new Schemas(
      model.files.all().map(({ path }) => path),
      (path) => textFile(model, path).text,
    ),
);

/** The schemas of one version of a project. A series is read only when it is asked for. */
export class Schemas {
  readonly #series: Map<string, string[]>;
  readonly #replayed = new Map<string, Schema>();
  readonly #changes = new Map<string, ReturnType<typeof schemaChangesIn>>();

  constructor(
    paths: readonly string[],
    private readonly read: (path: string) => string,
  ) {
    this.#series = groupBy(paths.filter(mayDefineTables), keyOf);
  }

  all(): Schema[] {
    return [...this.#series.keys()].map((key) => this.#replay(key));
  }

  /** The schemas that a file may be part of. Those of the series that may start from it come before its own. */
  around(path: string): Schema[] {
    const later = [...this.#series.keys()].filter((key) => mayStartFrom(key, path));
    return [...later, keyOf(path)].map((key) => this.#replay(key));
  }

  #changesIn(path: string) {
    return cached(this.#changes, path, () => schemaChangesIn(path, this.read(path)));
  }

  #replay(key: string): Schema {
    return cached(this.#replayed, key, () => {
      const changes = this.#inOrder(this.#series.get(key) ?? []).flatMap((path) => this.#changesIn(path));
      // A series can alter a table that a file such as `schema.sql` creates. If the series creates the table itself,
      // that file is only a copy of the result.
      const firsts = [...groupBy(changes, ({ table }) => tableKey(table))];
      const isInherited = new Set(
        firsts
          .filter(([, all]) => !all.some(({ action, column }) => action === "add" && !column))
          .map(([name]) => name),
      );
      const bases =
        isInherited.size > 0 ? [...this.#series.keys()].filter((path) => mayStartFrom(key, path)) : [];
      const start = bases
        .flatMap((path) => this.#changesIn(path))
        .filter(({ table }) => isInherited.has(tableKey(table)));
      return replay([...start, ...changes]);
    });
  }

  #inOrder(paths: readonly string[]): string[] {
    const revisions = new Map(paths.map((path) => [path, revisionIn(this.read(path))]));
    const byId = new Map(paths.map((path) => [revisions.get(path)?.id, path]));
    const [seen, ordered] = [new Set<string>(), new Set<string>()];
    const visit = (path: string | undefined) => {
      if (path === undefined || seen.has(path)) return;
      seen.add(path);
      for (const parent of revisions.get(path)?.parents ?? []) visit(byId.get(parent));
      ordered.add(path);
    };
    for (const path of paths.toSorted(byVersion)) visit(path);
    return [...ordered];
  }
}

/** A series is known by its folder with a slash, and a file that stands alone by its path. */
function keyOf(path: string): string {
  const folder = seriesOf(path);
  return folder === undefined ? path : `${folder}/`;
}

/** Whether a file stands alone in the folder of a series, or just above it. */
function mayStartFrom(key: string, path: string): boolean {
  if (!key.endsWith("/") || path.endsWith("/") || keyOf(path) !== path) return false;
  const folder = key.slice(0, -1);
  return [folder, folderOf(folder)].includes(folderOf(path));
}
