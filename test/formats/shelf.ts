// How a sample is kept in `samples/FORMAT/vN/`. Its names are disguised, so that no .gitignore, formatter or agent
// host acts on a file in it: each ends in `.sample`, and a leading dot is written `_.`.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

export const SAMPLES = join(import.meta.dirname, "samples");

export type Tree = Record<string, Buffer>;

export function readTree(folder: string): Tree {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    files.map((file) => [relative(folder, file).replaceAll("\\", "/"), readFileSync(file)]),
  );
}

export function storeSample(sample: string, tree: Tree) {
  for (const [path, bytes] of Object.entries(tree)) {
    // A small database is mostly empty pages.
    const isDatabase = path.endsWith(".db");
    const name = `${path.replace(/(?<=^|\/)\./g, "_.")}${isDatabase ? ".gz" : ""}.sample`;
    const file = join(SAMPLES, sample, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, isDatabase ? gzipSync(bytes) : bytes, { flag: "wx" });
  }
}

export function loadSample(sample: string): Tree {
  const files = Object.entries(readTree(join(SAMPLES, sample))).map(([name, bytes]) => {
    const path = name.replace(/(?<=^|\/)_\./g, ".").replace(/\.sample$/, "");
    return path.endsWith(".db.gz") ? [path.replace(/\.gz$/, ""), gunzipSync(bytes)] : [path, bytes];
  });
  return Object.fromEntries(files);
}
