export { dependencyReader, pythonName, type Dependency } from "./dependencies.js";
