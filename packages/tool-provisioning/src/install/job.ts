import { AmkError } from "@amk/core";
import type { Release } from "../package-spec.js";
import type { Recipe } from "../plan/recipe.js";
import type { InstalledPackage } from "../store/receipt.js";

/** One install, as a package manager's installer receives it. */
export interface Job extends Recipe {
  /** New and empty. */
  folder: string;
  /** Inside `folder`, for caches and temporary files. It is removed afterwards. */
  scratch: string;
  /** With this, the installer prefers older releases, and tells `judge` the date of each. */
  cutoff?: Date;
  signal: AbortSignal;
  /** Throws if the policy objects. Called before anything is unpacked. */
  judge(packages: readonly Release[], dates?: readonly Dated[]): void;
  /** Throws if the policy objects to pip's indexes. Called before any of them is asked. */
  judgeIndexes(indexes: readonly string[]): void;
  /** For the policy's objections that only the package manager can see. */
  refuse(reason: string): never;
  onWarning?: (message: string) => void;
}

export interface Dated {
  release: Release;
  releasedAt: Date | undefined;
}

export interface Installation {
  packages: InstalledPackage[];
  /** Those of the tool's own package. */
  programs: string[];
}

export function temporaryFolders({ scratch }: Job): NodeJS.ProcessEnv {
  return { TMPDIR: scratch, TEMP: scratch, TMP: scratch };
}

export function dateFrom(text: string | null | undefined): Date | undefined {
  return text && !Number.isNaN(Date.parse(text)) ? new Date(text) : undefined;
}

export function notFromRegistry(what: string): AmkError {
  return new AmkError(
    "not_from_registry",
    `${what} comes from a URL, a folder or git, not from the registry.`,
    {
      kind: "refusal",
      hint: "Such a package can claim any name, so amk does not install it. Choose another version or tool.",
    },
  );
}
