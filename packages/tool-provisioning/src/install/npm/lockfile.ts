import { readFileSync } from "node:fs";
import * as v from "valibot";
import { purlOf } from "../../package-spec.js";
import type { InstalledPackage } from "../../store/receipt.js";
import { notFromRegistry } from "../job.js";
import { isFromRegistry, type Claim } from "./origin.js";

export interface LockedPackage extends InstalledPackage {
  /** Such as `node_modules/a/node_modules/b`. */
  location: string;
  programs: string[];
  hasInstallScript: boolean;
  /** It came inside another package's archive, and so is at least as old. */
  isBundled: boolean;
  isForThisMachine: boolean;
}

// A lockfile repeats whatever its packages' authors wrote, in any shape.
const lenient = <Schema extends v.GenericSchema>(schema: Schema) => v.fallback(v.optional(schema), undefined);
const ranges = v.optional(v.record(v.string(), v.string()), {});
const platforms = lenient(v.union([v.string(), v.array(v.string())]));

const entrySchema = v.object({
  name: v.optional(v.string()),
  version: v.optional(v.string()),
  resolved: v.optional(v.string()),
  integrity: v.optional(v.string()),
  license: lenient(v.string()),
  bin: lenient(v.record(v.string(), v.string())),
  dependencies: ranges,
  optionalDependencies: ranges,
  peerDependencies: ranges,
  os: platforms,
  cpu: platforms,
  link: v.optional(v.boolean()),
  inBundle: v.optional(v.boolean()),
  hasShrinkwrap: v.optional(v.boolean()),
  hasInstallScript: v.optional(v.boolean()),
});
type LockEntry = v.InferOutput<typeof entrySchema>;
type Tree = Map<string, LockEntry>;

const MODULES = "node_modules/";
/** A range or a tag, perhaps for another package under an alias. */
const REGISTRY_RANGE = /^(npm:(@[^/]+\/)?[^/:@]+(@|$))?(?!\.)[^:/\\]*$/;

/** The packages in one of npm's lockfiles. Throws if any of them would not come from the registry. */
export function readLockfile(file: string): LockedPackage[] {
  const lock = v.parse(
    v.object({ packages: v.record(v.string(), entrySchema) }),
    JSON.parse(readFileSync(file, "utf8")),
  );
  const tree: Tree = new Map(Object.entries(lock.packages).filter(([location]) => location !== ""));

  return [...tree].map(([location, entry]) => {
    const release = releaseAt(location, entry);
    const claim = { ...release, resolved: entry.resolved };
    if (entry.link || !isFromRegistry(claim, pinnerOf(tree, location))) throw notFromRegistry(release.name);

    const wanted = { ...entry.peerDependencies, ...entry.dependencies, ...entry.optionalDependencies };
    const dependsOn = Object.entries(wanted).flatMap(([name, range]) => {
      const found = locate(tree, location, name);
      if (!found) return [];
      if (!found.entry.inBundle && !REGISTRY_RANGE.test(range)) throw notFromRegistry(name);
      return [purlOf(releaseAt(found.location, found.entry))];
    });
    return {
      ...release,
      purl: purlOf(release),
      license: entry.license,
      hash: hashFrom(entry.integrity),
      dependsOn,
      location,
      programs: Object.keys(entry.bin ?? {}),
      hasInstallScript: entry.hasInstallScript === true,
      isBundled: entry.inBundle === true,
      isForThisMachine: admits(entry.os, process.platform) && admits(entry.cpu, process.arch),
    };
  });
}

/** Under an alias, the folder has one name and the package another. The policy is about the package. */
function releaseAt(location: string, { name, version = "0.0.0" }: LockEntry) {
  return { ecosystem: "npm", name: name ?? location.split(MODULES).at(-1) ?? location, version } as const;
}

/** `location` and the packages that hold it, innermost first. */
function enclosing(location: string): string[] {
  const parts = location.split(`/${MODULES}`);
  return parts.map((_, index) => parts.slice(0, parts.length - index).join(`/${MODULES}`));
}

/** As Node would find it. */
function locate(tree: Tree, from: string, name: string) {
  for (const location of [...enclosing(from).map((each) => `${each}/${MODULES}${name}`), MODULES + name]) {
    const entry = tree.get(location);
    if (entry) return { location, entry };
  }
  return undefined;
}

/** The outermost package whose shrinkwrap decides what is at `location`. */
function pinnerOf(tree: Tree, location: string): Claim | undefined {
  for (const holder of enclosing(location).slice(1).reverse()) {
    const entry = tree.get(holder);
    if (entry?.hasShrinkwrap) return { ...releaseAt(holder, entry), resolved: entry.resolved };
  }
  return undefined;
}

function admits(platforms: LockEntry["os"], own: string): boolean {
  const listed = [platforms ?? []].flat();
  if (listed.includes(`!${own}`)) return false;
  return listed.includes(own) || listed.includes("any") || listed.every((each) => each.startsWith("!"));
}

function hashFrom(integrity = ""): string | undefined {
  const [, algorithm, base64] = /(sha\d+)-(\S+)/.exec(integrity) ?? [];
  return base64 && `${algorithm}:${Buffer.from(base64, "base64").toString("hex")}`;
}
