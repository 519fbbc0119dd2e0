import type { PackageSpec } from "../package-spec.js";

/** The inputs from which an install's commands are built. */
export interface Recipe {
  spec: PackageSpec;
  installScripts: boolean;
  mirror?: string;
}
