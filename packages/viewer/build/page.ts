import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** Bundles `page/` into one script and one style sheet, fonts included, with the licences of what they hold. */
export async function buildPage(folder: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: [
      { in: "page/main.tsx", out: "page" },
      { in: "page/styles/all.css", out: "page" },
    ],
    outdir: folder,
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome123", "firefox120", "safari17.5"],
    loader: { ".woff2": "dataurl" },
    metafile: true,
  });

  const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = new Set(
    bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  writeFileSync(join(folder, "licenses.txt"), [...packages].sort().map(noticeOf).join("\n\n"));
}

function noticeOf(packageFolder: string): string {
  const file = readdirSync(packageFolder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${packageFolder} has no licence file.`);
  const name = packageFolder.replace(/^.*node_modules\//, "");
  return `==== ${name} ====\n\n${readFileSync(join(packageFolder, file), "utf8").trim()}`;
}
