import { isTestFile } from "@amk/core/source";
import type { Project } from "../description.js";
import type { OwnPackages } from "../descriptor.js";
import { stringsIn } from "./manifests.js";
import { Packages } from "./packages.js";

export function ownPackages(project: Project): OwnPackages {
  const packages = new Packages(project);
  const manifests = [...packages.all].filter(([folder]) => !isTestFile(`${folder}/`));
  const entry = (path: string | undefined, role: string) => (path === undefined ? [] : [{ path, role }]);

  const commands = manifests.flatMap(([folder, { name = "", bin }]) => {
    const byName = typeof bin === "object" && bin !== null ? Object.entries(bin) : [[name, bin] as const];
    return byName.flatMap(([command, file]) =>
      entry(packages.sourceOf(folder, stringsIn(file)), `command ${command}`),
    );
  });
  const libraries = manifests.flatMap(([folder, { name = "" }]) =>
    entry(packages.exported(folder, "."), `package ${name}`.trim()),
  );
  return { names: manifests.flatMap(([, { name }]) => name ?? []), entryPoints: [...commands, ...libraries] };
}
