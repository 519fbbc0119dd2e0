import { createRequire } from "node:module";
import { postgresStore } from "../../packages/session-postgres/dist/index.js";

/** A server that the tests may fill with schemas. `.ci/run` starts one. */
export const postgresUrl = process.env.AMK_TEST_POSTGRES;

export const testStore = (project: string) => postgresStore({ url: postgresUrl, project });

export async function queryServer(text: string, values?: unknown[]) {
  const { Client } = createRequire(new URL("../../packages/session-postgres/", import.meta.url))("pg");
  const client = new Client(postgresUrl);
  await client.connect();
  return client.query(text, values).finally(() => client.end());
}

/** Every row of every table of a project's schema, as text. */
export async function rowsOnServer(project: string) {
  const schema = /schema (\w+)/.exec(testStore(project).name)[1];
  const { rows } = await queryServer(
    "SELECT query_to_xml(format('TABLE %I.%I', schemaname, tablename), true, false, '') AS rows FROM pg_tables WHERE schemaname = $1",
    [schema],
  );
  return rows.map((table) => table.rows).join("\n");
}
