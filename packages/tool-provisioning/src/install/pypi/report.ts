import { readFileSync } from "node:fs";
import * as v from "valibot";
import { purlOf, pypiName } from "../../package-spec.js";
import type { InstalledPackage } from "../../store/receipt.js";
import { notFromRegistry } from "../job.js";

export interface ResolvedPackage extends InstalledPackage {
  /** The name of the archive that pip chose. */
  file: string;
}

const lines = v.optional(v.array(v.string()), []);
const itemSchema = v.object({
  is_direct: v.optional(v.boolean()),
  download_info: v.object({
    url: v.string(),
    archive_info: v.optional(v.object({ hash: v.optional(v.string()) })),
  }),
  metadata: v.object({
    // They go into a requirements file, where anything else could be read as an option.
    name: v.pipe(v.string(), v.regex(/^[a-z\d][\w.-]*$/i)),
    version: v.pipe(v.string(), v.regex(/^\w[\w.!+-]*$/)),
    license: v.optional(v.string()),
    classifier: lines,
    requires_dist: lines,
  }),
});
type Metadata = v.InferOutput<typeof itemSchema>["metadata"];

/** The packages in pip's installation report. Throws if any of them would not come from an index. */
export function readReport(file: string): ResolvedPackage[] {
  const { install } = v.parse(
    v.object({ install: v.array(itemSchema) }),
    JSON.parse(readFileSync(file, "utf8")),
  );
  const purls = new Map(
    install.map(({ metadata }) => [pypiName(metadata.name), purlOf(releaseOf(metadata))]),
  );
  const alwaysNeeded = new Set(install.flatMap(({ metadata }) => needs(metadata, false)));

  return install.map(({ is_direct, download_info: { url, archive_info }, metadata }) => {
    if (is_direct) throw notFromRegistry(metadata.name);
    const release = releaseOf(metadata);
    // The report does not say which extras were taken. One was, if nothing else explains a package.
    const names = [
      ...needs(metadata, false),
      ...needs(metadata, true).filter((name) => !alwaysNeeded.has(name)),
    ];
    return {
      ...release,
      purl: purlOf(release),
      license: licenseOf(metadata),
      hash: archive_info?.hash?.replace("=", ":"),
      dependsOn: [...new Set(names)].flatMap((name) =>
        name === release.name ? [] : (purls.get(name) ?? []),
      ),
      file: decodeURIComponent(new URL(url).pathname.replace(/.*\//, "")),
    };
  });
}

function releaseOf({ name, version }: Metadata) {
  return { ecosystem: "pypi", name: pypiName(name), version } as const;
}

function needs({ requires_dist }: Metadata, forExtras: boolean): string[] {
  const requirements = requires_dist.filter((each) => /\bextra\s*==/.test(each) === forExtras);
  return requirements.map((each) => pypiName(each.replace(/[^\w.-].*/s, "")));
}

/** The old `license` field often holds the licence's whole text, which is no name. */
function licenseOf({ license = "", classifier }: Metadata): string | undefined {
  if (/^.{1,80}$/.test(license) && license !== "UNKNOWN") return license;
  const classified = classifier.filter((each) => each.startsWith("License ::"));
  return classified.map((each) => each.replace(/.*:: /, "")).join("; ") || undefined;
}
