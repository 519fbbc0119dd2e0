// What a registry shows of a package: its repository, and a README whose links work away from the checkout.
import { readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";

const RELATIVE_LINK = /(?<=\]\()(?![a-z]+:|#)[^)\s]+(?=\))/g;

/**
 * @param {string} folder
 * @param {(manifest: { repository: { url: string }, dependencies?: Record<string, string>, peerDependencies?: Record<string, string> }) => void} edit
 */
export function editManifest(folder, edit) {
  const file = join(folder, "package.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"));
  edit(manifest);
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}

/** @param {string} folder */
export function makeLinksAbsolute(folder) {
  const { url, directory = "." } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).repository;
  const site = url.replace(/^git\+|\.git$/g, "");
  const file = join(folder, "README.md");
  const readme = readFileSync(file, "utf8").replace(RELATIVE_LINK, (link) => {
    const view = /\.(png|svg)$/.test(link) ? "raw" : "blob";
    return `${site}/${view}/main/${posix.join(directory, link)}`;
  });
  writeFileSync(file, readme);
}
