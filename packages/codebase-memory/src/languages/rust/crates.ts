import { isTestFile } from "@amk/core/source";
import { parse as parseToml } from "smol-toml";
import * as v from "valibot";
import type { Project } from "../description.js";
import type { OwnPackages } from "../descriptor.js";
import { fileNameOf, folderOf, joinPath } from "../paths.js";

const text = v.fallback(v.optional(v.string()), undefined);
const target = v.object({ name: text, path: text });
const targets = v.fallback(v.array(target), []);
const dependencies = v.fallback(v.record(v.string(), v.fallback(v.object({ package: text }), {})), {});

const manifestSchema = v.object({
  package: v.fallback(v.object({ name: text }), {}),
  lib: v.fallback(target, {}),
  bin: targets,
  test: targets,
  bench: targets,
  example: targets,
  dependencies,
  "dev-dependencies": dependencies,
  workspace: v.fallback(v.object({ dependencies }), { dependencies: {} }),
});

export interface Crate {
  folder: string;
  name: string | undefined;
  /** The name under which code uses its library, and that library's root file. */
  library?: { name: string; path: string };
  commands: { name: string; path: string }[];
  /** The root files that the manifest names. */
  roots: string[];
  /** Maps each name that a dependency is renamed to in the manifest to the real name of its package. */
  packages: Map<string, string>;
}

export function cratesOf(project: Project): Crate[] {
  return [...project.paths]
    .filter((path) => fileNameOf(path) === "Cargo.toml")
    .flatMap((path) => {
      try {
        const manifest = v.parse(manifestSchema, parseToml(project.read(path) ?? ""));
        return [describe(manifest, folderOf(path), project)];
      } catch {
        // Cargo cannot read it either. Modules are still linked by their paths.
        return [];
      }
    });
}

export function ownPackages(project: Project): OwnPackages {
  const crates = cratesOf(project).filter(({ folder }) => !isTestFile(`${folder}/`));
  return {
    names: crates.flatMap(({ name }) => name ?? []),
    entryPoints: crates.flatMap(({ commands, library }) => [
      ...commands.map(({ name, path }) => ({ path, role: `command ${name}` })),
      ...(library ? [{ path: library.path, role: `crate ${library.name}` }] : []),
    ]),
  };
}

function describe(manifest: v.InferOutput<typeof manifestSchema>, folder: string, project: Project): Crate {
  const { name } = manifest.package;
  const existing = (targetName: string | undefined, ...paths: (string | undefined)[]) => {
    const path = paths
      .flatMap((each) => (each ? joinPath(folder, each) : []))
      .find((each) => project.paths.has(each));
    return targetName && path ? [{ name: targetName, path }] : [];
  };
  const [library] = existing(manifest.lib.name ?? (name && inCode(name)), manifest.lib.path, "src/lib.rs");
  const declared = manifest.bin.flatMap((bin) =>
    existing(bin.name, bin.path, `src/bin/${bin.name}.rs`, "src/main.rs"),
  );
  const implied = existing(name, "src/main.rs").filter(({ path }) =>
    declared.every((bin) => bin.path !== path),
  );

  const { lib, bin, test, bench, example, workspace } = manifest;
  const all = { ...workspace.dependencies, ...manifest["dev-dependencies"], ...manifest.dependencies };
  return {
    folder,
    name,
    library,
    commands: [...implied, ...declared],
    roots: [lib, ...bin, ...test, ...bench, ...example].flatMap(({ path }) =>
      path ? joinPath(folder, path) : [],
    ),
    packages: new Map(
      Object.entries(all).flatMap(([key, each]) => (each.package ? [[inCode(key), each.package]] : [])),
    ),
  };
}

function inCode(packageName: string): string {
  return packageName.replaceAll("-", "_");
}
