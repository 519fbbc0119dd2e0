import type { Family } from "../languages/catalog.js";
import { FRAMEWORKS } from "./catalog.js";
import type { FrameworkTypes } from "./descriptor.js";

/** The declared types of one framework. */
export interface Library extends FrameworkTypes {
  name: string;
  family: Family;
}

export function loadLibraries(families: ReadonlySet<Family>): Promise<Library[]> {
  return Promise.all(
    FRAMEWORKS.flatMap(({ name, family, types }) =>
      types && families.has(family) ? types().then((loaded) => ({ ...loaded, name, family })) : [],
    ),
  );
}
