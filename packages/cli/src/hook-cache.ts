import { join } from "node:path";
import { amkHome } from "@amk/core/project";

/** The cache of compiled hooks lies outside the project, because a repository must not be able to supply code. */
export const compiledHooksFolder = (): string => join(amkHome(), "cache", "hooks");
