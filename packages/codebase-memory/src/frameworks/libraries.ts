import type { Family } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";
import { readImportSettings, type ImportSettings } from "../languages/import-rules.js";
import { loadSemantics, type SemanticsOf } from "../languages/semantics.js";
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

export interface Linking {
  /** Each family's semantics, with a linker that knows the aliases of its frameworks. */
  semanticsOf: SemanticsOf;
  settingsOf: (family: Family, project: Project) => readonly ImportSettings[];
}

/** Loads what it takes to follow the imports of these files. */
export async function loadLinking(files: readonly { family: Family }[]): Promise<Linking> {
  const families = new Set(files.map(({ family }) => family));
  const plainOf = await loadSemantics(files);
  const rules = await Promise.all(
    FRAMEWORKS.flatMap(({ family, imports }) =>
      imports && families.has(family) ? imports().then((loaded) => ({ ...loaded, family })) : [],
    ),
  );
  const settingsOf: Linking["settingsOf"] = (family, project) =>
    readImportSettings(
      project,
      rules.filter((each) => each.family === family),
    );
  const semanticsOf: SemanticsOf = (family) => ({
    ...plainOf(family),
    linker: (project, units, sharers) =>
      plainOf(family).linker(project, units, sharers, settingsOf(family, project)),
  });
  return { semanticsOf, settingsOf };
}
