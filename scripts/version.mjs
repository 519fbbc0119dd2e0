// Turns the changesets into versions and changelogs. Changesets does not see the kit, which takes the CLI's version.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout, pnpm } from "./ensure-built.mjs";

/**
 * @param {string} path
 * @param {RegExp} pattern
 * @param {string} replacement
 */
function replaceIn(path, pattern, replacement) {
  const file = join(checkout, path);
  writeFileSync(file, readFileSync(file, "utf8").replace(pattern, replacement));
}

pnpm("exec changeset version");

const { version } = JSON.parse(readFileSync(join(checkout, "packages/cli/package.json"), "utf8"));
replaceIn("package.json", /(?<="version": ")[^"]+/, version);
const pages = [
  "README.md",
  "docs/enterprise.md",
  "docs/guide/first-ten-minutes.md",
  "docs/guide/an-organisation.md",
];
for (const page of pages) replaceIn(page, /(?<=amk-kit-)\S+(?=\.tgz)/g, version);
