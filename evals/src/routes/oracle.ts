import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { cached, withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { installPackage } from "../support/npm-packages.js";
import type { Application } from "./applications.js";
import type { Entry } from "./score.js";

const TableSchema = v.array(v.object({ method: v.string(), route: v.string() }));

const script = (name: string) => fileURLToPath(new URL(`oracles/${name}`, import.meta.url));

/** Installs an application with its dependencies, and returns the folder of its own code. */
export async function install({
  framework,
  package: name,
  version,
  folder,
  extras = [],
}: Application): Promise<string> {
  if (framework === "Express") return join(await installPackage(name, version), folder);
  const packages = await cached(`applications/${name}-${version}`, (draft) => {
    console.error(`Installing ${name} ${version}`);
    execute({
      program: "python3",
      args: ["-m", "pip", "install", "--no-compile", "--target", draft, `${name}==${version}`, ...extras],
    });
  });
  return join(packages, folder);
}

/** Loads the application with an empty home and no network, and asks its framework for the table. */
export async function routeTable(application: Application): Promise<Entry[]> {
  const { framework, name, version, folder, load, settings } = application;
  const code = await install(application);
  const answer = await cached(`answers/routes-${name}-${version}.json`, (output) =>
    withScratchFolder((scratch) => {
      const home = join(scratch, "home");
      mkdirSync(home);
      if (settings) writeFileSync(join(scratch, "settings.py"), settings);
      const command =
        framework === "Express"
          ? [process.execPath, script("list-routes.cjs"), code, load, output]
          : ["python3", "-S", script("list_routes.py"), framework, folder, load, output];
      execute({
        program: "unshare",
        args: ["--map-root-user", "--net", ...command],
        cwd: scratch,
        env: { PATH: process.env.PATH, HOME: home, PYTHONPATH: [scratch, join(code, "..")].join(delimiter) },
      });
    }),
  );
  return v.parse(TableSchema, JSON.parse(readFileSync(answer, "utf8")));
}
