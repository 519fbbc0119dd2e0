export { dependencyReader, pythonName } from "./dependencies.js";
