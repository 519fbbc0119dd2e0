// The totals of earlier builds. They are kept beside the index, so reading them needs no query.
export { readLog, sumByFolder, type FolderRow } from "../store/build-log.js";
