import { join } from "node:path";
import { amkHome } from "@amk/core/project";

/** The cache of compiled code lies outside the project, because a repository must not be able to supply code. */
export const compiledCodeFolder = (): string => join(amkHome(), "cache", "hooks");
