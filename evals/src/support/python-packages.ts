import { cached } from "./cache.js";
import { execute } from "./execute.js";

/** Installs `name==version` into the cache on first use, and returns the folder to put on `PYTHONPATH`. */
export function installPythonPackage(name: string, version: string): Promise<string> {
  return cached(`packages/pypi-${name}-${version}`, (draft) => {
    console.error(`Installing ${name} ${version}`);
    execute({ program: "python3", args: ["-m", "pip", "install", "--target", draft, `${name}==${version}`] });
  });
}
