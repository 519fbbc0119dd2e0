import { page, type Page, type PageRequest } from "@amk/core/output";
import { readLog, sumByFolder } from "../model/builds.js";

export interface DriftOptions extends PageRequest {
  /** How many of the latest builds to cover. */
  last?: number;
}

export interface Size {
  files: number;
  lines: number;
  symbols: number;
}

export interface Build extends Size {
  /** In ISO 8601, UTC. */
  at: string;
  /** The difference from the build before; absent for the oldest on record. */
  change?: Size;
}

/** A folder's net change, without the folders below it. */
export type FolderChange = Size & { path: string };

/** `items` are the builds, the latest first. */
export interface Drift extends Page<Build> {
  /** When the build that they are measured against was made; `null` if there is none yet. */
  since: string | null;
  change: Size;
  grew: Page<FolderChange>;
  shrank: Page<FolderChange>;
}

export function drift(root: string, last: number, request: PageRequest): Drift {
  const { builds } = readLog(root);
  const start = Math.max(0, builds.length - last - 1);
  const [baseline, ...later] = builds.slice(start);

  const listed = builds.map(({ at, files, lines, symbols }, position): Build => {
    const before = builds[position - 1];
    return { at, files, lines, symbols, change: before && difference({ files, lines, symbols }, before) };
  });
  const folders = sumByFolder(later.flatMap(({ changes }) => changes))
    .map(([path, files, lines, symbols]) => ({ path, files, lines, symbols }))
    .sort((a, b) => Math.abs(b.lines) - Math.abs(a.lines) || (a.path < b.path ? -1 : 1));
  const hasGrown = ({ files, lines, symbols }: Size) => (lines || symbols || files) > 0;

  const latest = later.at(-1);
  return {
    ...page(listed.slice(-last).reverse(), request),
    since: latest && baseline ? baseline.at : null,
    change: latest && baseline ? difference(latest, baseline) : { files: 0, lines: 0, symbols: 0 },
    grew: page(folders.filter(hasGrown), request),
    shrank: page(
      folders.filter((folder) => !hasGrown(folder)),
      request,
    ),
  };
}

function difference(after: Size, before: Size): Size {
  return {
    files: after.files - before.files,
    lines: after.lines - before.lines,
    symbols: after.symbols - before.symbols,
  };
}
