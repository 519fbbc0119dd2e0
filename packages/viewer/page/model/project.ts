import type { Snapshot } from "../../src/snapshot.js";
import { Atlas } from "./atlas.js";

export interface Project extends Snapshot {
  /** Present with `code`. */
  atlas: Atlas | undefined;
}

export function openProject(snapshot: Snapshot): Project {
  return { ...snapshot, atlas: snapshot.code && new Atlas(snapshot.project, snapshot.code) };
}
