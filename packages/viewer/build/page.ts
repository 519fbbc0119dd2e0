import { build } from "esbuild";
import { thirdPartyNotices } from "../../../build/third-party-notices.js";

/** Bundles `page/` into one script and one style sheet, fonts included, with the licences of what they hold. */
export async function buildPage(folder: string): Promise<void> {
  await build({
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
    plugins: [thirdPartyNotices()],
  });
}
