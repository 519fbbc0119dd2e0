import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { purlOf } from "../../package-spec.js";
import type { InstalledPackage } from "../../store/receipt.js";
import { namesIn } from "../../system/programs.js";
import type { LockedPackage } from "./lockfile.js";

const optionalText = v.fallback(v.optional(v.pipe(v.string(), v.nonEmpty())), undefined);
const manifestSchema = v.object({ name: optionalText, version: optionalText, license: optionalText });

/** Finds packages that an archive holds in its `node_modules` without declaring them. Node loads them, but npm does not list them. */
export function findUndeclaredPackages(folder: string, listed: readonly LockedPackage[]): InstalledPackage[] {
  const known = new Set(listed.map(({ location }) => location));
  const unlisted = locationsUnder(folder, "node_modules").filter((location) => !known.has(location));

  return unlisted.map((location) => {
    const manifest = readManifest(join(folder, location, "package.json"));
    const { name = location.replace(/.*node_modules\//, ""), version = "0.0.0", license } = manifest;
    const release = { ecosystem: "npm", name, version } as const;
    return { ...release, purl: purlOf(release), license, dependsOn: [] };
  });
}

function locationsUnder(folder: string, modules: string): string[] {
  const inside = (parent: string) => namesIn(join(folder, parent)).map((name) => `${parent}/${name}`);
  return inside(modules)
    .flatMap((location) => (/\/@[^/]+$/.test(location) ? inside(location) : [location]))
    .filter((location) => existsSync(join(folder, location, "package.json")))
    .flatMap((location) => [location, ...locationsUnder(folder, `${location}/node_modules`)]);
}

function readManifest(file: string): v.InferOutput<typeof manifestSchema> {
  try {
    return v.parse(manifestSchema, JSON.parse(readFileSync(file, "utf8").trim()));
  } catch {
    // Without a readable manifest, the folder's name is used.
    return { name: undefined, version: undefined, license: undefined };
  }
}
