import { page, type Page, type PageRequest } from "@amk/core/output";
import { isWithin } from "../../languages/paths.js";
import { findFolder } from "../../model/files.js";
import type { Model } from "../../model/model.js";
import { fileDependencies, groupDependencies, groupsOf, type ModuleDependency } from "./dependencies.js";
import { divideIntoModules, mappedFiles } from "./modules.js";

export interface DiagramRequest extends PageRequest {
  format: "mermaid" | "dot";
  /** Draw the inside of this folder. */
  module?: string;
}

/** `items` are the arrows, the strongest first. */
export interface Diagram extends Page<ModuleDependency> {
  /** The boxes: folders, which end in a slash, or else files. */
  nodes: string[];
  text: string;
}

/** About as many boxes as a reader can take in. */
const NODES = 12;
const MAX_FILE_NODES = 40;

export function diagram(model: Model, { format, module = "", ...request }: DiagramRequest): Diagram {
  const folder = findFolder(model, module);
  const files = mappedFiles(model).filter(({ path, isTest }) => !isTest && isWithin(path, folder));
  const folders = divideIntoModules(files, NODES).map((each) => ({ ...each, path: `${each.path || "."}/` }));
  // One folder has nothing to depend on, so its files are drawn.
  const parts = folders.length > 1 ? folders : files.map((file) => ({ path: file.path, files: [file] }));

  const arrows = page(groupDependencies(fileDependencies(model, files), groupsOf(parts)), request);
  const joined = new Set(arrows.items.flatMap(({ from, to }) => [from, to]));
  const showsAll = arrows.items.length === arrows.total && parts.length <= MAX_FILE_NODES;
  const nodes = parts
    .map(({ path }) => path)
    .filter((path) => showsAll || joined.has(path))
    .sort();

  const sorted = arrows.items.toSorted(
    (a, b) => nodes.indexOf(a.from) - nodes.indexOf(b.from) || (a.to < b.to ? -1 : 1),
  );
  const notes = ["An arrow's number is how many files import or use its target. Tests are left out."];
  if (arrows.items.length < arrows.total)
    notes.push(
      `The ${arrows.items.length} strongest of ${arrows.total} arrows: raise --limit, or narrow with --module.`,
    );
  return { ...arrows, nodes, text: (format === "dot" ? dot : mermaid)(nodes, sorted, notes).join("\n") };
}

function mermaid(
  nodes: readonly string[],
  arrows: readonly ModuleDependency[],
  notes: readonly string[],
): string[] {
  const id = (path: string) => `n${nodes.indexOf(path)}`;
  // Mermaid reads HTML and Markdown in a label, and has numbered entities for what must stay text.
  const label = (path: string) =>
    path.replace(/[^\p{L}\p{M}\p{N} /.@+-]/gu, (mark) =>
      mark === "_" && !/(^|\W)_/.test(path) ? mark : `#${mark.codePointAt(0)};`,
    );
  return [
    "flowchart LR",
    ...notes.map((note) => `  %% ${note}`),
    ...nodes.map((path) => `  ${id(path)}["${label(path)}"]`),
    ...arrows.map(({ from, to, files }) => `  ${id(from)} -->|${files}| ${id(to)}`),
  ];
}

function dot(
  nodes: readonly string[],
  arrows: readonly ModuleDependency[],
  notes: readonly string[],
): string[] {
  const quoted = (path: string) =>
    `"${path.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;").replaceAll("\n", "\\n")}"`;
  return [
    "digraph modules {",
    ...notes.map((note) => `  // ${note}`),
    "  rankdir=LR;",
    "  node [shape=box];",
    ...nodes.map((path) => `  ${quoted(path)};`),
    ...arrows.map(({ from, to, files }) => `  ${quoted(from)} -> ${quoted(to)} [label=${files}];`),
    "}",
  ];
}
