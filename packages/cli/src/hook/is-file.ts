import { existsSync, statSync } from "node:fs";

/** False too for a word that cannot be a path, on which `statSync` would throw. */
export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
