import { nestedRepositories } from "@amk/core/changes";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { ProjectFiles } from "../../indexer/project-files.js";
import type { EntryPoint } from "../../languages/descriptor.js";
import { fileNameOf } from "../../languages/paths.js";
import { uniqueBy } from "../../model/lists.js";
import type { Model } from "../../model/model.js";
import { coverage, tally, type Coverage } from "../coverage.js";
import { stats, type Stats } from "../stats.js";
import { divideIntoModules, mappedFiles } from "./modules.js";
import { toolsAmong, type ManifestReader } from "./stack.js";

export interface MapModule {
  /** A folder, with everything below it that is not a module itself. */
  path: string;
  files: number;
  lines: number;
  /** Its most depended-on symbols. */
  symbols: string[];
}

export interface Hub {
  qualifiedName: string;
  kind: SymbolKind;
  path: string;
  line: number;
  /** How many other files use it, tests aside. */
  dependents: number;
}

/** Everything that a map could say, each list with its most important items first. */
export interface Survey {
  name: string;
  stats: Stats;
  tools: string[];
  /** The folders that are git repositories of their own. */
  repositories: string[];
  dependencies: string[];
  entryPoints: EntryPoint[];
  modules: MapModule[];
  hubs: Hub[];
  coverage: Pick<Coverage, "partial" | "skipped" | "excluded" | "unsupported">;
}

const SYMBOLS_PER_MODULE = 3;

export function survey(model: Model, moduleCount: number, readManifests: ManifestReader): Survey {
  const { root, listing } = model;
  const project = new ProjectFiles(root, listing.files);
  const manifests = readManifests(project);
  const files = mappedFiles(model);
  const hubs = rankHubs(model);

  const programs = files
    .filter(({ isEntryPoint, isTest }) => isEntryPoint && !isTest)
    .map(({ path }) => ({ path, role: "program" }))
    .sort((a, b) => depthOf(a.path) - depthOf(b.path));
  const declared = [...manifests.entryPoints, ...programs];
  const entryPoints = declared.length > 0 ? declared : conventionalEntryPoints(files.map(({ path }) => path));

  const modules = divideIntoModules(files, moduleCount).map(({ path, files: inside, lines }) => {
    const paths = new Set(inside.map((file) => file.path));
    const leading = hubs.filter((hub) => paths.has(hub.path) && !hub.qualifiedName.includes("."));
    const symbols = [...new Set(leading.map(({ qualifiedName }) => qualifiedName))].slice(
      0,
      SYMBOLS_PER_MODULE,
    );
    return { path, files: inside.length, lines, symbols };
  });

  const { partial, skipped, excluded, unsupported } = coverage(model, [], { limit: 0 });
  return {
    name: project.name,
    stats: stats(model),
    tools: toolsAmong([...project.paths, ...listing.excluded.map(({ path }) => path)]),
    repositories: nestedRepositories(root, [...project.paths]),
    dependencies: Object.keys(tally(manifests.dependencies)),
    entryPoints: entryPoints.filter(
      ({ path }, position) => entryPoints.findIndex((each) => each.path === path) === position,
    ),
    modules,
    hubs,
    coverage: { partial, skipped, excluded, unsupported },
  };
}

function rankHubs(model: Model): Hub[] {
  // A type and a value of one name are one thing to a reader.
  const hubs = uniqueBy(model.symbols.mostShared(), ({ path, qualifiedName }) => `${path}#${qualifiedName}`);
  // An enum or a constant object stands for its members.
  const names = new Set(hubs.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`));
  const isMember = ({ kind, path, qualifiedName }: Hub) =>
    kind === "constant" && names.has(`${path}#${qualifiedName.replace(/\.?[^.]*$/, "")}`);
  return hubs.filter((hub) => !isMember(hub)).map((row) => ({ ...row }));
}

/** With no manifest and no `main`, the shallowest files that are named like an entry point. */
function conventionalEntryPoints(paths: readonly string[]): EntryPoint[] {
  const named = paths.filter((path) => /^(index|main|app|server|cli|__init__)\.\w+$/.test(fileNameOf(path)));
  const shallowest = named.reduce((depth, path) => Math.min(depth, depthOf(path)), Infinity);
  return named.filter((path) => depthOf(path) === shallowest).map((path) => ({ path, role: "by its name" }));
}

function depthOf(path: string): number {
  return path.split("/").length;
}
