// Writes a CommonJS twin of each module (`js`) or declaration (`d.ts`) in a package's dist/, for hooks, for Jest and for
// TypeScript projects that are not ES modules. The twins lie beside the originals, so that both find the same workers and
// assets.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { withPlainExports } from "../build/plain-exports.mjs";

const SIBLING = /(?<=\b(?:from |import |import\()["']\.\/[\w-]+)\.js(?=["'])/g;

for (const name of readdirSync("dist")) {
  // Node itself starts the workers, so they stay ES modules.
  if (!name.endsWith(`.${process.argv[2]}`) || name.endsWith("-worker.js")) continue;
  const text = readFileSync(join("dist", name), "utf8").replace(SIBLING, ".cjs");
  writeFileSync(
    join("dist", name.replace(/(?=[jt]s$)/, "c")),
    name.endsWith(".js") ? convert(text, name.startsWith("chunk-")) : text,
  );
}

/**
 * @param {string} module
 * @param {boolean} isChunk
 */
function convert(module, isChunk) {
  return transformSync(isChunk ? withPlainExports(module) : module, {
    format: "cjs",
    platform: "node",
    target: "node20",
    // Jest runs no `import()` without a flag.
    supported: { "dynamic-import": false, "regexp-unicode-property-escapes": true },
    define: { "import.meta.url": "__filename" },
    banner: '"use strict";',
  }).code;
}
