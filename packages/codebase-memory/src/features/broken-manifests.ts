import { messageOf } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { parseJsonc } from "@amk/core/text";
import { isTestPath } from "../languages/catalog.js";
import { readManifest } from "../indexer/project-files.js";
import { readRecord } from "../store/meta.js";
import type { PathStatus } from "./coverage.js";

const MANIFEST = /(^|\/)([jt]sconfig[^/]*|package|composer)\.json$/;

/** The files that decide where imports lead, and that cannot be read or do not parse. */
export function brokenManifests(database: Database, root: string): PathStatus[] {
  const paths = (readRecord(database, "listing")?.files ?? []).map(({ path }) => path);
  const manifests = paths.filter((path) => MANIFEST.test(path) && !isTestPath(path));
  return manifests.flatMap((path): PathStatus[] => {
    try {
      parseJsonc(readManifest(root, path).trim() || "{}");
      return [];
    } catch (error) {
      const detail = `imports that depend on it are not followed (${messageOf(error)})`;
      return [{ path, status: "skipped", reason: "broken-manifest", detail }];
    }
  });
}
