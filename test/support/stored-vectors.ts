import { existsSync } from "node:fs";
import { openDatabase } from "../../packages/core/dist/sqlite.js";

/** How many vectors a cache's file holds, whoever they belong to. */
export function storedVectors(file: string): number {
  if (!existsSync(file)) return 0;
  const database = openDatabase(file);
  try {
    return database.query("SELECT count(*) AS count FROM vectors").get().count;
  } finally {
    database.close();
  }
}
