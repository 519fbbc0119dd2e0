// The map and its shards as files. A team may commit them, so they hold no count, line number, date or name from
// the machine: an edit changes them only when it changes what they are about.
import { oneLine } from "@amk/core/output";
import type { Model, ModelSource } from "../../model/model.js";
import { Hasher } from "../../syntax/hasher.js";
import { Atlas, type Neighbour, type ShardContent } from "./atlas.js";
import { STANDARD_MODULES } from "./modules.js";
import { loadManifestReader, type ManifestReader } from "./stack.js";
import { survey, type Survey } from "./survey.js";

export const MAP_FILE = "CODEBASE_MAP.md";
export const SHARD_FOLDER = "modules";
/** Starts each file's first line, and shows that amk may replace it. */
export const MARKER = "<!-- amk:map";

const HEADER = `${MARKER} v1. Written by "amk map write"; edits are overwritten. -->`;
const MOST = { dependencies: 30, entryPoints: 20, hubs: 15, files: 200, symbols: 20 };

/** The text of each file, by its path under the memory folder. */
export async function mapDocuments(index: ModelSource): Promise<Map<string, string>> {
  const readManifests = await loadManifestReader();
  return index.query((model) => documentsOf(model, readManifests));
}

function documentsOf(model: Model, readManifests: ManifestReader): Map<string, string> {
  const atlas = new Atlas(model);
  const paths = atlas.modules.map(({ path }) => path).sort();
  const shardFiles = shardFileNames(paths);
  const link = (path: string, prefix = "") =>
    `[${code(`${path || "."}/`)}](${prefix}${shardFiles.get(path)})`;

  const map = mapText(survey(model, STANDARD_MODULES, readManifests), (path) =>
    link(path, `${SHARD_FOLDER}/`),
  );
  const shards = paths.map(
    (path) => [`${SHARD_FOLDER}/${shardFiles.get(path)}`, shardText(atlas.shardOf(path), link)] as const,
  );
  return new Map([[MAP_FILE, map], ...shards]);
}

type Link = (module: string) => string;

function mapText(
  { stats, tools, dependencies, repositories, entryPoints, modules, hubs }: Survey,
  link: Link,
): string {
  return document("Codebase map", [
    section("Stack", [
      ...row(
        "Languages",
        stats.languages.map(({ name }) => name),
      ),
      ...row("Tools", tools),
      ...row("Depends on", dependencies.slice(0, MOST.dependencies).map(code)),
      ...row("Repositories", repositories.map(code)),
    ]),
    section(
      "Entry points",
      entryPoints
        .slice(0, MOST.entryPoints)
        .map(({ path, role }) => `${code(path)}: ${code(role)}`)
        .sort(),
    ),
    section(
      "Modules",
      byPath(modules).map(({ path, symbols }) => named(link(path), symbols)),
    ),
    section(
      "Most depended on",
      hubs
        .slice(0, MOST.hubs)
        .map(({ path, qualifiedName }) => code(`${path}#${qualifiedName}`))
        .sort(),
    ),
    "This is a snapshot. `amk map` and `amk map MODULE` answer from the files as they are now, with sizes and lines.",
  ]);
}

function shardText(
  { path, submodules, files, dependsOn, usedBy, external }: ShardContent,
  link: Link,
): string {
  const links = (modules: readonly Pick<Neighbour, "path">[]) =>
    byPath(modules).map((module) => link(module.path));
  const listed = byPath(files.slice(0, MOST.files)).map((file) => {
    const more = file.symbols.length > MOST.symbols ? ", …" : "";
    return named(code(file.path), file.symbols.slice(0, MOST.symbols)) + more;
  });
  return document(code(`${path || "."}/`), [
    section("Modules below it", links(submodules)),
    section("Depends on", links(dependsOn)),
    section("Used by", links(usedBy)),
    section("Imports from outside", external.slice(0, MOST.dependencies).map(code).sort()),
    section("Files", files.length > MOST.files ? [...listed, "… and others that are used less"] : listed),
  ]);
}

/** Names that any file system takes, and that no two modules share even where case does not count. */
function shardFileNames(paths: readonly string[]): Map<string, string> {
  const slugOf = (path: string) =>
    path
      .toLowerCase()
      .replace(/[^a-z0-9_]+/g, "-")
      .replace(/^-|-$/g, "")
      .slice(-100);
  const slugs = paths.map((path) => (path === "" ? "root" : slugOf(path)));
  return new Map(
    paths.map((path, position) => {
      const slug = slugs[position] ?? "";
      const isUsable =
        slugs.indexOf(slug) === slugs.lastIndexOf(slug) && !/^(con|prn|aux|nul|com\d|lpt\d|)$/.test(slug);
      return [
        path,
        `${isUsable ? slug : `${slug || "module"}-${new Hasher().text(path).hex.slice(0, 8)}`}.md`,
      ];
    }),
  );
}

function document(title: string, blocks: readonly string[]): string {
  return `${[HEADER, `# ${title}`, ...blocks.filter(Boolean)].join("\n\n")}\n`;
}

function section(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `## ${title}\n\n${items.map((item) => `- ${item}`).join("\n")}`;
}

function row(title: string, names: readonly string[]): string[] {
  return names.length === 0 ? [] : [`${title}: ${names.toSorted().join(", ")}`];
}

function named(subject: string, symbols: readonly string[]): string {
  return row(subject, symbols.map(code))[0] ?? subject;
}

/** A code span, in which nothing is read as Markdown. */
function code(text: string): string {
  const line = oneLine(text);
  const fence = "`".repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length === 1 ? `\`${line}\`` : `${fence} ${line} ${fence}`;
}

function byPath<Item extends { path: string }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => (a.path < b.path ? -1 : 1));
}
