import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { listProjectFiles } from "@amk/core/files";
import { installPackage } from "../support/npm-packages.js";

const GRAMMARS: Record<string, string> = {
  ".go": "go",
  ".js": "javascript",
  ".py": "python",
  ".ts": "typescript",
  ".tsx": "tsx",
};

/** The part of web-tree-sitter that is used here. */
interface TreeSitter {
  Parser: {
    init(): Promise<void>;
    new (): { setLanguage(language: unknown): void; parse(text: string): { delete(): void }; delete(): void };
  };
  Language: { load(path: string): Promise<unknown> };
}

export interface BareParse {
  seconds: number;
  files: number;
  lines: number;
}

/** Parses the source files that amk would list on one thread, and does nothing with the trees. */
export async function parseBare(root: string): Promise<BareParse> {
  const runtime = join(await installPackage("web-tree-sitter", "0.27.2"), "web-tree-sitter");
  const grammars = join(await installPackage("tree-sitter-wasm", "2.0.2"), "tree-sitter-wasm", "out");
  const { Parser, Language }: TreeSitter = createRequire(join(runtime, "package.json"))("web-tree-sitter");
  await Parser.init();

  const { files } = await listProjectFiles(root);
  const total = { seconds: 0, files: 0, lines: 0 };
  for (const [extension, grammar] of Object.entries(GRAMMARS)) {
    const paths = files.map(({ path }) => path).filter((path) => extname(path) === extension);
    if (paths.length === 0) continue;

    const parser = new Parser();
    parser.setLanguage(await Language.load(join(grammars, grammar, `tree-sitter-${grammar}.wasm`)));
    for (const path of paths) {
      const source = readFileSync(join(root, path), "utf8");
      const start = performance.now();
      parser.parse(source).delete();
      total.seconds += (performance.now() - start) / 1000;
      total.files++;
      total.lines += source.split("\n").length - 1;
    }
    parser.delete();
  }
  return total;
}
