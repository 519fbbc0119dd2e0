import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { format } from "prettier";
import * as v from "valibot";
import type { Language } from "../corpora/catalog.js";
import { execute } from "../support/execute.js";
import { installPythonPackage } from "../support/python-packages.js";
import { DefinitionSchema, type Definition } from "./changes.js";
import { typescriptDefinitions } from "./typescript-changes.js";

const BLACK_VERSION = "26.10.1";
const LIST_CHANGES = fileURLToPath(new URL("list_changes.py", import.meta.url));

/** What the eval needs of a language. None of it uses amk's parser. */
export interface Toolchain {
  isSource(path: string): boolean;
  definitionsIn(root: string, paths: readonly string[]): Definition[];
  /** Formats with settings unlike the project's own. It fails on a file that does not parse. */
  reformat(root: string, paths: readonly string[]): Promise<void>;
}

export const TOOLCHAINS: Partial<Record<Language, Toolchain>> = {
  python: {
    isSource: (path) => path.endsWith(".py"),
    definitionsIn: (cwd, paths) =>
      v.parse(
        v.array(DefinitionSchema),
        JSON.parse(execute({ program: "python3", args: [LIST_CHANGES, ...paths], cwd })),
      ),
    async reformat(cwd, paths) {
      const env = {
        ...process.env,
        PYTHONPATH: await installPythonPackage("black", BLACK_VERSION),
        BLACK_CACHE_DIR: join(cwd, ".git"),
      };
      const settings = ["--line-length=60", "--skip-magic-trailing-comma", "--fast", "--quiet"];
      execute({ program: "python3", args: ["-m", "black", ...settings, ...paths], cwd, env });
    },
  },
  typescript: {
    isSource: (path) => path.endsWith(".ts") && !/\.(d|test)\.ts$/.test(path),
    definitionsIn: (root, paths) =>
      paths.flatMap((path) => typescriptDefinitions(path, readFileSync(join(root, path), "utf8"))),
    async reformat(root, paths) {
      for (const file of paths.map((path) => join(root, path))) {
        const text = readFileSync(file, "utf8");
        const formatted = await format(text, {
          parser: "typescript",
          printWidth: 60,
          singleQuote: !/from '/.test(text),
          semi: !/;$/m.test(text),
          trailingComma: "all",
          arrowParens: "avoid",
          quoteProps: "consistent",
          useTabs: true,
        });
        writeFileSync(file, formatted);
      }
    },
  },
};
