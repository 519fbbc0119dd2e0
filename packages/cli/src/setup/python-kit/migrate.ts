// One plan for a project that has the Python agent-memory-kit: import its memory, and retire the rest.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { messageOf, type KitImport, type Skill } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { assertNoLinks, PYTHON_KIT_DATA, pythonKitCode } from "@amk/core/project";
import { digestOf } from "../../edits/part.js";
import type { HostId } from "../../hosts/ids.js";
import { askGit } from "../git-privacy.js";
import type { KitPlan } from "../report.js";
import { readRecord, recordFolder, writeRecord, type Change } from "./record.js";
import { retire } from "./retire.js";
import { findWiring } from "./wiring.js";

interface Project {
  root: string;
  isPrivate: boolean;
  skills: readonly Skill[];
}

export interface Offer extends KitPlan {
  /** The files to import, each with its size and time. */
  sources: Record<string, string>;
}

export const hostsWithKitHooks = (files: EditPlan, root: string): HostId[] =>
  findWiring(files, root).flatMap(({ host, mark }) => (mark.kind === "hook" ? host : []));

/** What there is to do, if anything. Only reads. */
export async function offerMigration(project: Project): Promise<Offer | undefined> {
  const { root, isPrivate } = project;
  const preview = new EditPlan(root);
  const changes = retire(preview, root);
  const present = Object.values(PYTHON_KIT_DATA).flatMap((file) => stateOf(root, file));
  if (changes.length + present.length === 0) return undefined;

  const git = await askGit(root);
  const { imported = {} } = readRecord(preview, root) ?? {};
  const isInstalled = pythonKitCode(root).length > 0;
  const isTracked = (file: string) => git.isTracked(file) || git.tracksWithin(file);
  // Once the kit is gone, whoever retired it has imported the team's files.
  const fresh = present.filter(
    ([file, state]) => imported[file] !== state && (isInstalled || !isTracked(file)),
  );
  // A log that came with the clone holds someone else's words, which must not become this user's rules.
  const foreign = fresh.filter(([file]) => file === PYTHON_KIT_DATA.sessions && isTracked(file));
  const sources = Object.fromEntries(fresh.filter((each) => !foreign.includes(each)));

  const imports: KitImport[] = [
    ...(await runImports(project, sources, true)).imports,
    ...foreign.map(([file]) => ({
      file,
      skipped: [`Git tracks it. If it is yours, run: amk session import ${file}`],
    })),
  ];
  const mayRetire = !isPrivate || !changes.some(({ path }) => git.isTracked(path));
  const retired = mayRetire ? changes.map(({ path }) => path) : [];
  return retired.length > 0 || imports.some(({ added }) => added) ? { imports, retired, sources } : undefined;
}

/** Imports now. The record of this, and of the `retirement` that `edits` holds, is added to `edits`. */
export async function migrate(
  project: Project,
  offer: Offer,
  edits: EditPlan,
  retirement: readonly Change[],
): Promise<KitPlan> {
  const { root, isPrivate } = project;
  const paths = [...new Set(offer.imports.flatMap(({ writes = [] }) => writes))];
  const contents = () => paths.map((path) => new EditPlan(root).read(path));
  recordFolder(root).prepare();

  const before = contents();
  const { imports, failed } = await runImports(project, offer.sources, false);
  const written = contents().flatMap((after, at): Change[] =>
    after ? [{ path: paths[at] ?? "", before: before[at]?.toString("base64"), after: digestOf(after) }] : [],
  );
  const earlier = readRecord(edits, root);
  const done = imports.flatMap(({ file }) =>
    failed.includes(file) ? [] : [[file, offer.sources[file] ?? ""] as const],
  );
  writeRecord(edits, root, {
    isPrivate: isPrivate && earlier?.isPrivate !== false,
    changes: [...(earlier?.changes ?? []), ...written, ...retirement],
    imported: { ...earlier?.imported, ...Object.fromEntries(done) },
  });
  const notRun = offer.imports.filter(({ file }) => !(file in offer.sources));
  return { imports: [...imports, ...notRun], retired: offer.retired };
}

/** One file that cannot be read does not hold back the others. */
async function runImports({ root, isPrivate, skills }: Project, sources: Offer["sources"], dryRun: boolean) {
  const imports: KitImport[] = [];
  const failed: string[] = [];
  for (const file of Object.keys(sources)) {
    for (const skill of skills) {
      try {
        imports.push(...((await skill.importPythonKit?.({ root, isPrivate, dryRun, files: [file] })) ?? []));
      } catch (error) {
        imports.push({ file, skipped: [messageOf(error)] });
        failed.push(file);
      }
    }
  }
  return { imports, failed };
}

/** Nothing for a file that is absent, or that a link leads to. */
function stateOf(root: string, file: string): [file: string, state: string][] {
  try {
    assertNoLinks(root, file);
    const { size, mtimeMs } = lstatSync(join(root, file));
    return [[file, `${size} ${mtimeMs}`]];
  } catch {
    return [];
  }
}
