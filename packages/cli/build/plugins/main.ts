// Writes every plugin, and the bundle, around a copy of the built kit. `scripts/plugins.mjs` runs it in the checkout.
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { ABOUT, type Files } from "./about.js";
import { BUNDLE, BUNDLE_FILES, registryEntry } from "./mcp-bundle.js";
import { MARKETPLACES, PLUGINS, START } from "./plugins.js";

/** Gemini CLI installs a release's asset whose name starts with the platform. */
const GEMINI_ARCHIVES = ["darwin", "linux", "win32"].map((platform) => `${platform}.amk-gemini.zip`);
const SQLITE = "@photostructure/sqlite";

const [destination = "", ...flags] = process.argv.slice(2);
const own = [
  ...Object.keys(PLUGINS),
  ...Object.keys(MARKETPLACES),
  BUNDLE,
  "server.json",
  ...GEMINI_ARCHIVES,
];
if (
  existsSync(destination) &&
  readdirSync(destination).length > 0 &&
  !existsSync(join(destination, "codex", START))
) {
  console.error(`${destination} holds other files. Name a new folder, or one that holds amk's plugins.`);
  process.exit(2);
}
for (const path of own) rmSync(join(destination, path), { recursive: true, force: true });

const scratch = mkdtempSync(join(tmpdir(), "amk-plugins-"));
try {
  const common = join(scratch, "common");
  writeProgram(common);
  writeAll(destination, MARKETPLACES);
  for (const [id, files] of Object.entries(PLUGINS)) {
    cpSync(common, join(destination, id), { recursive: true });
    writeAll(join(destination, id), files);
  }

  writeAll(common, BUNDLE_FILES);
  zip(common, join(destination, BUNDLE));
  writeAll(destination, { "server.json": registryEntry(readFileSync(join(destination, BUNDLE))) });
  if (flags.includes("--for-release"))
    for (const name of GEMINI_ARCHIVES) zip(join(destination, "gemini"), join(destination, name));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(destination);

/** A host runs no install step, so the kit comes with the SQLite that Node 20 lacks. */
function writeProgram(folder: string): void {
  cpSync("dist", join(folder, "kit/dist"), { recursive: true });
  cpSync("LICENSE", join(folder, "LICENSE"));
  writeAll(folder, { "kit/package.json": { name: "@amk/kit", version: ABOUT.version, type: "module" } });
  const sqlite = realpathSync(join("node_modules", SQLITE));
  const packages = join(folder, "kit/node_modules");
  for (const path of ["package.json", "LICENSE", "binding.gyp", "dist", "prebuilds"])
    cpSync(join(sqlite, path), join(packages, SQLITE, path), { recursive: true });
  cpSync(realpathSync(join(sqlite, "../../node-gyp-build")), join(packages, "node-gyp-build"), {
    recursive: true,
  });
  buildSync({
    entryPoints: ["packages/cli/src/plugins/start.ts"],
    outfile: join(folder, START),
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    mainFields: ["module", "main"],
    logLevel: "error",
  });
}

function writeAll(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(
      join(folder, path),
      typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`,
    );
  }
}

/** Files alone, since mcpb cannot unpack an entry for a folder. With a fixed date, the same files give the same hash. */
function zip(folder: string, archive: string): void {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path))] as const);
  writeFileSync(archive, zipSync(Object.fromEntries(files), { mtime: new Date(2020, 0, 1) }));
}
