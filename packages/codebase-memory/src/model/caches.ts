// What a feature learns from git's history is kept apart from the index, since it does not follow the files.
export { readCache, writeCache } from "../store/cache-file.js";
