import type { Reporter } from "@amk/core";
import { readSettings } from "@amk/core/project";
import type { Database } from "@amk/core/sqlite";
import * as v from "valibot";
import { readRecord, type BuildSettings } from "../store/meta.js";

/** The settings stay the same while these do. In a sparse checkout they also depend on git's index, as the listing does. */
export const SETTINGS_PATHS = [".agent", ".agent/amk.json"];

const positive = v.pipe(v.number(), v.integer(), v.minValue(1));
export const settingsSchema = v.strictObject({
  calls: v.optional(v.boolean(), true),
  maxFileBytes: v.optional(v.pipe(positive, v.maxValue(16_000_000)), 2_000_000),
  maxFiles: v.optional(positive, 200_000),
});

/** What the index should be built with: the project's settings, and the last `--calls` that was given. */
export async function buildSettings(
  database: Database,
  root: string,
  reporter: Reporter,
  calls = readRecord(database, "callsChoice"),
): Promise<BuildSettings> {
  const settings = await readSettings(root, "codebase", settingsSchema, reporter);
  return { ...settings, calls: calls ?? settings.calls };
}
