// Writes a CommonJS twin of each module and declaration in a package's dist/, for Jest and for TypeScript projects that
// are not ES modules. The twins lie beside the originals, so that both find the same workers and assets.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";

const SIBLING = /(?<=\b(?:from |import |import\()["']\.\/[\w-]+)\.js(?=["'])/g;

for (const name of readdirSync("dist")) {
  // Node itself starts the workers, so they stay ES modules.
  if (!/\.(js|d\.ts)$/.test(name) || name.endsWith("-worker.js")) continue;
  const text = readFileSync(join("dist", name), "utf8").replace(SIBLING, ".cjs");
  writeFileSync(join("dist", name.replace(/(?=[jt]s$)/, "c")), name.endsWith(".js") ? convert(text) : text);
}

/** @param {string} module */
function convert(module) {
  return transformSync(module, {
    format: "cjs",
    platform: "node",
    target: "node20",
    // Jest runs no `import()` without a flag.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__filename" },
  }).code;
}
