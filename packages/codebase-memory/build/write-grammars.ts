import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { LANGUAGES } from "../src/languages/catalog.js";
import { mendGrammar } from "./mend-grammar.js";
import { noticeOf } from "./notices.js";

const require = createRequire(import.meta.url);
const compress = promisify(brotliCompress);

/** Compresses the parser's runtime and each language's grammar into `folder`, with their licences. */
export async function writeGrammars(folder: string): Promise<void> {
  const runtime = require.resolve("web-tree-sitter/web-tree-sitter.wasm");
  const grammars = [
    ...new Set(LANGUAGES.flatMap(({ grammar, hasOwnParser }) => (hasOwnParser ? [] : grammar))),
  ];
  await mkdir(folder, { recursive: true });

  const pack = async (name: string, file: string) =>
    copyFile(await compressed(mendGrammar(name, await readFile(file))), join(folder, `${name}.wasm.br`));
  await Promise.all([
    pack("runtime", runtime),
    ...grammars.map((name) =>
      pack(name, require.resolve(`tree-sitter-wasm/${name}/tree-sitter-${name}.wasm`)),
    ),
  ]);

  const sections = [
    "The grammars in this folder, each under its own licence. The licences' terms follow.",
    grammars.toSorted().map(noticeOf).join("\n"),
    "runtime.wasm.br is tree-sitter, under the MIT licence:",
    await readFile(join(dirname(runtime), "LICENSE"), "utf8"),
    await readFile(join("build", "licenses", "Apache-2.0.txt"), "utf8"),
  ];
  await writeFile(join(folder, "LICENSES.txt"), sections.join("\n\n"));
}

/** The path of a compressed copy. Compressing takes longer than the rest of the build, so copies are kept. */
async function compressed(bytes: Buffer): Promise<string> {
  const copy = join("node_modules", ".cache", "grammars", hash("sha1", bytes));
  if (existsSync(copy)) return copy;

  await mkdir(dirname(copy), { recursive: true });
  await writeFile(`${copy}.part`, await compress(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }));
  await rename(`${copy}.part`, copy);
  return copy;
}
