import { readFileSync } from "node:fs";

/** A file from `public/assets`, which the build puts beside this code. */
export function readAsset(name: "launcher.cjs" | "opencode-plugin.js"): string {
  return readFileSync(new URL(`assets/${name}`, import.meta.url), "utf8");
}
