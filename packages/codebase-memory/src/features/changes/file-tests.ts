// The tests that a changed file needs beyond those of its symbols, and the files for which none is known.
import type { FileChange } from "@amk/core/changes";
import { isTestAt } from "../../model/tests.js";
import { testsSetUpBy } from "../../model/test-setup.js";
import { isDataFile, isOnlyProse, originOfData } from "../impact/data-files.js";
import { wholeFile } from "../impact/fixtures.js";
import type { ReverseGraph } from "../impact/reverse-graph.js";
import { originNamed, type Origin } from "../impact/walk.js";
import type { Edit } from "./edits.js";

/** Each needs searches of the whole project. The others are reported as files without a known test. */
const MAX_DATA_FILES = 60;

export interface FileOrigins {
  path: string;
  isData: boolean;
  origins: Origin[];
}

/** The files whose change can matter to a test. An edit of comments or layout cannot, nor can deleting a test. */
export function filesToTest(
  graph: ReverseGraph,
  changes: readonly (FileChange & { topLevel: boolean })[],
  editsOf: (path: string) => readonly Edit[],
): FileOrigins[] {
  const { model } = graph;
  let searched = 0;
  return changes.flatMap(({ path, was, status, topLevel }): FileOrigins[] => {
    const edits = editsOf(path);
    const paths = was === undefined ? [path] : [path, was];
    const isGoneCode = status === "removed" && (edits.length > 0 || topLevel);
    if (isDataFile(model, path) && !isGoneCode) {
      if (isOnlyProse(path)) return [];
      const origins = searched++ < MAX_DATA_FILES ? paths.map((each) => originOfData(graph, each)) : [];
      return [{ path, isData: true, origins }];
    }
    if (edits.length === 0 && !topLevel && was === undefined) return [];

    // What is gone has no node from which a search could start.
    const hasLost = isGoneCode || was !== undefined || edits.some(({ now }) => !now);
    const links = paths
      .flatMap((each) => testsSetUpBy(model, each, (kind) => hasLost || kind === "routes"))
      .map(wholeFile);
    if (links.length === 0 && isGoneCode && isTestAt(model, path)) return [];
    return [{ path, isData: false, origins: [originNamed(graph, path, links)] }];
  });
}
