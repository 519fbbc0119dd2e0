import { join } from "node:path";
import { amkHome } from "@amk/core/project";

/** Never in a project: a repository must not be able to supply code. */
export const compiledHooksFolder = (): string => join(amkHome(), "cache", "hooks");
