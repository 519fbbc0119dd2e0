// The part of the catalogue that tells the other layers about database schemas and their migrations.
export { schemaChangesIn, type SchemaChange } from "./outline/languages/sql/changes.js";
export { embeddedSql } from "./outline/languages/sql/embedded.js";
export {
  byVersion,
  isMigrationSource,
  isSqlFile as isSchemaFile,
  revisionIn,
  seriesOf,
} from "./outline/languages/sql/migrations.js";
export { tablesOfColumnAt } from "./outline/languages/sql/queries.js";

/** The family of tables and columns, also of those that the strings of another language define. */
export const SCHEMA_FAMILY = "sql";
