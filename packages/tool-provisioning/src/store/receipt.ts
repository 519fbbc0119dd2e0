import * as v from "valibot";
import { sha256 } from "../digest.js";
import { ECOSYSTEMS, type PackageSpec, type Release } from "../package-spec.js";

export const MAX_NAME_LENGTH = 64;

// Each of these becomes part of a path, so none admits a separator or a leading dot.
export const TOOL_NAME = new RegExp(`^[a-z\\d][a-z\\d-]{0,${MAX_NAME_LENGTH - 1}}$`);
export const PROGRAM_NAME = /^\w[\w.+-]*$/;
export const ENVIRONMENT_NAME = /^env-[\da-f]{12}$/;

export const RECEIPT_VERSION = 1;

export interface InstalledPackage extends Release {
  purl: string;
  /** As the package declares it. */
  license?: string;
  /** Of the archive, such as `sha256:` and hex. */
  hash?: string;
  dependsOn: string[];
}

/** The record of a finished install. It is written last: without it, a folder is a leftover. */
export interface Receipt {
  version: typeof RECEIPT_VERSION;
  name: string;
  package: PackageSpec;
  purl: string;
  origin: "curated" | "project" | "explicit";
  kind: "command" | "library" | "mcp";
  installScripts: boolean;
  /** Whether `sweep` leaves it. */
  keep: boolean;
  /** The project that it was installed from. */
  root: string;
  installedAt: string;
  digest: string;
  approvedBy: "digest" | "terminal";
  environment: string;
  /** What `run` starts unless told otherwise. */
  program: string;
  programs: string[];
  /** The tool's own package and all that it brought. */
  packages: InstalledPackage[];
}

const release = { ecosystem: v.picklist(ECOSYSTEMS), name: v.string(), version: v.string() };
const program = v.pipe(v.string(), v.regex(PROGRAM_NAME));

const packageSchema = v.object({
  ...release,
  purl: v.string(),
  license: v.optional(v.string()),
  hash: v.optional(v.string()),
  dependsOn: v.array(v.string()),
});

export const receiptSchema: v.GenericSchema<Receipt> = v.object({
  version: v.literal(RECEIPT_VERSION),
  name: v.string(),
  package: v.object({ ...release, extras: v.array(v.string()) }),
  purl: v.string(),
  origin: v.picklist(["curated", "project", "explicit"]),
  kind: v.picklist(["command", "library", "mcp"]),
  installScripts: v.boolean(),
  keep: v.boolean(),
  root: v.string(),
  installedAt: v.string(),
  digest: v.string(),
  approvedBy: v.picklist(["digest", "terminal"]),
  environment: v.pipe(v.string(), v.regex(ENVIRONMENT_NAME)),
  program,
  programs: v.array(program),
  packages: v.array(packageSchema),
});

/** The ledger holds this, so that an audit shows an edited receipt. Only `keep` changes after an install. */
export function receiptDigest({ keep: _keep, ...lasting }: Receipt): string {
  return sha256(JSON.stringify(lasting));
}
