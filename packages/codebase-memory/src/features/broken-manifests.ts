import { messageOf } from "@amk/core";
import { isTestFile } from "@amk/core/source";
import { parseJsonc } from "@amk/core/text";
import { readManifest } from "../indexer/project-files.js";
import { FAMILIES } from "../languages/catalog.js";
import type { Model } from "../model/model.js";
import type { PathStatus } from "./coverage.js";

const MANIFESTS = FAMILIES.flatMap(({ importSettings }) => importSettings ?? []);

/** The files that decide where imports lead, and that cannot be read or do not parse. */
export function brokenManifests(model: Model): PathStatus[] {
  const paths = model.listing.files.map(({ path }) => path);
  const manifests = paths.filter(
    (path) => MANIFESTS.some((pattern) => pattern.test(path)) && !isTestFile(path),
  );
  return manifests.flatMap((path): PathStatus[] => {
    try {
      parseJsonc(readManifest(model.root, path).trim() || "{}");
      return [];
    } catch (error) {
      const detail = `imports that depend on it are not followed (${messageOf(error)})`;
      return [{ path, status: "skipped", reason: "broken-manifest", detail }];
    }
  });
}
