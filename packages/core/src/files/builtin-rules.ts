import type { Verdict } from "./listing.js";

const words = (list: string) => new Set(list.trim().split(/\s+/));

const DEPENDENCY_FOLDERS = words(`
  node_modules bower_components jspm_packages site-packages __pypackages__ .venv .yarn .pnpm-store .npm .m2
  .cargo .rustup .bundle Pods`);

const CACHE_FOLDERS = words(`
  __pycache__ .cache .mypy_cache .pytest_cache .ruff_cache .tox .nox .eggs .turbo .next .nuxt .svelte-kit
  .angular .parcel-cache .gradle .terraform .dart_tool .nyc_output .idea .vs .hg .svn`);

/** Ordinary words, so they mean build output only beside a manifest. */
const OUTPUT_FOLDERS = words("dist build out target obj coverage htmlcov _build");
const MANIFEST =
  /^(package\.json|pyproject\.toml|setup\.py|Cargo\.toml|pom\.xml|build\.gradle|CMakeLists\.txt|mix\.exs|.*\.csproj$)/;

const LOCKFILES = words(`
  package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum packages.lock.json`);

const BINARY_EXTENSIONS = words(`
  7z a avi avif bin bmp bz2 class dll dmg doc docx dylib db eot exe flac gif gz heic ico iso jar jpeg jpg lib
  mo mov mp3 mp4 node o ogg onnx otf parquet pdf png ppt pptx psd pyc pyd pyo rar rlib safetensors so sqlite
  sqlite3 syso tar tgz tif tiff ttf war wasm wav webm webp whl woff woff2 xls xlsx xz zip zst`);

export interface Folder {
  name: string;
  /** The names beside it. */
  siblings: readonly string[];
  holdsTrackedFiles: boolean;
  /** Whether a path exists inside it. */
  holds(path: string): boolean;
}

/** A name alone excludes only a folder in which git tracks nothing; otherwise it takes an installer's marks. */
export function folderRule(folder: Folder): Verdict | undefined {
  const { name, siblings } = folder;
  const mark = installerMark(folder);
  if (mark) return { reason: "dependency", detail: `built-in rule: installed packages (${mark})` };
  if (folder.holdsTrackedFiles) return undefined;

  const byName = (reason: Verdict["reason"]) => ({ reason, detail: `built-in rule: untracked ${name}/` });
  if (DEPENDENCY_FOLDERS.has(name)) return byName("dependency");
  if (CACHE_FOLDERS.has(name) || name.endsWith(".egg-info")) return byName("cache");
  if (OUTPUT_FOLDERS.has(name) && siblings.some((sibling) => MANIFEST.test(sibling)))
    return byName("generated");
  if (folder.holds("pyvenv.cfg")) return { reason: "dependency", detail: "built-in rule: holds pyvenv.cfg" };
  if (folder.holds("CACHEDIR.TAG")) return { reason: "cache", detail: "built-in rule: holds CACHEDIR.TAG" };
  return undefined;
}

function installerMark(folder: Folder): string | undefined {
  const { name, siblings } = folder;
  if (name === "node_modules" && siblings.includes("package.json")) return "node_modules beside package.json";
  if (name !== "vendor") return undefined;
  const mark = ["modules.txt", "autoload.php", "bundle/ruby"].find((file) => folder.holds(file));
  return mark && `vendor/${mark}`;
}

export function fileRule(name: string): Verdict | undefined {
  const extension = name.includes(".") ? name.slice(name.lastIndexOf(".") + 1).toLowerCase() : "";
  if (BINARY_EXTENSIONS.has(extension)) return { reason: "binary", detail: `built-in rule: *.${extension}` };
  if (extension === "lock" || LOCKFILES.has(name))
    return { reason: "lockfile", detail: `built-in rule: ${name}` };
  if (/\.min\.([cm]?js|css)$/.test(name)) return { reason: "minified", detail: "built-in rule: *.min.*" };
  if (/\.([cm]?[jt]s|css)\.map$|\.tsbuildinfo$|^\.pnp\./.test(name)) {
    return { reason: "generated", detail: "built-in rule: source maps and build records" };
  }
  return undefined;
}
