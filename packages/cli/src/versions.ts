import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as v from "valibot";
import manifest from "../package.json" with { type: "json" };
import { installedPackages, type SkillPackage } from "./catalog.js";

const packageManifest = v.pipe(v.string(), v.parseJson(), v.object({ version: v.string() }));
const versionTable = v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.string()));

export type VersionedPackage = SkillPackage & { version: string };

/** The installed skills' packages, each with its version. */
export async function skillVersions(): Promise<VersionedPackage[]> {
  // The kit has no manifests of the packages in it, so its build writes their versions in here.
  const bundled = v.parse(versionTable, process.env.AMK_BUNDLED_VERSIONS ?? "{}");
  return (await installedPackages()).map((found) => {
    return { ...found, version: bundled[found.packageName] ?? versionOnDisk(found.packageName) ?? "unknown" };
  });
}

/** Looks where Node looks, and not through `exports`, which may be what is broken. */
function versionOnDisk(packageName: string): string | undefined {
  for (const folder of createRequire(import.meta.url).resolve.paths(packageName) ?? []) {
    try {
      return v.parse(packageManifest, readFileSync(join(folder, packageName, "package.json"), "utf8"))
        .version;
    } catch {
      // It may be in the next folder.
    }
  }
  return undefined;
}

/** The first line is the CLI's version alone, for scripts. */
export async function describeVersions(): Promise<string> {
  const lines = (await skillVersions()).map(
    ({ packageName, version, fault }) =>
      `${packageName} ${version}${fault ? ' (cannot be used: see "amk doctor")' : ""}`,
  );
  return [manifest.version, ...lines].join("\n");
}
