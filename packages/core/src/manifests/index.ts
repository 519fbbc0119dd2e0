export { dependencyReader, pythonName } from "./dependencies.js";
export type { Dependency } from "./dependencies.js";
