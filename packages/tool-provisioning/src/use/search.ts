import { dirname, join } from "node:path";
import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Context } from "../context.js";
import { isSamePackage, purlOf } from "../package-spec.js";
import { readPolicy } from "../policy/policy.js";
import { objectionsToTool } from "../policy/verdicts.js";
import { readRegistry, type Entry } from "../registry/entries.js";
import { rank } from "../registry/rank.js";
import { findProgram, pathFolders } from "../system/programs.js";
import { findDistribution, programsFolder } from "../system/python-layout.js";

export interface Match extends Pick<Entry, "name" | "kind" | "origin" | "summary" | "usage"> {
  purl: string;
  /** The version that amk has installed. */
  installedVersion?: string;
  /** A program or library of that name that amk did not install. Its version is not known. */
  foundAt?: string;
  /** False if the policy refuses it. */
  allowed: boolean;
}

/** Lists the whole registry when there is no query. */
export async function search(context: Context, query: string, paging: PageRequest): Promise<Page<Match>> {
  const registry = readRegistry(context.root);
  const policy = await readPolicy(context);
  const { items, total } = page(query.trim() === "" ? registry : rank(query, registry), paging);

  const matches = items.map((entry) => {
    const { name, kind, origin, summary, usage } = entry;
    const held = context.store.receipt(name)?.package;
    return {
      name,
      kind,
      origin,
      summary,
      usage,
      purl: purlOf(entry.package),
      installedVersion: held && isSamePackage(held, entry.package) ? held.version : undefined,
      foundAt: findElsewhere(entry, context.root),
      allowed: objectionsToTool(policy, entry.package, entry).length === 0,
    };
  });
  return { items: matches, total };
}

/** This looks only at file names and runs nothing, because an entry may come from an untrusted repository. */
function findElsewhere({ name, kind, program, package: spec }: Entry, root: string): string | undefined {
  const environments = [".venv", "venv"].map((folder) => join(root, folder));
  if (kind !== "library") {
    const local = [join(root, "node_modules", ".bin"), ...environments.map(programsFolder)];
    return findProgram(program ?? name, [...local, ...pathFolders()]);
  }
  if (spec.ecosystem === "npm") return undefined;

  const pythons = pathFolders().filter(
    (folder) => findProgram("python3", [folder]) ?? findProgram("python", [folder]),
  );
  const prefixes = [...environments, ...pythons.flatMap((folder) => [dirname(folder), folder])];
  return prefixes.map((prefix) => findDistribution(prefix, spec.name)).find(Boolean);
}
