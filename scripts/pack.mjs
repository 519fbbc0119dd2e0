// Writes the kit and each package as a tarball, from which npm, pnpm or Yarn can install with no registry that has amk.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkout, ensureBuilt, pnpm } from "./ensure-built.mjs";
import { editManifest, makeLinksAbsolute } from "./package-page.mjs";

const { values, positionals } = parseArgs({
  options: { "for-registry": { type: "boolean" } },
  allowPositionals: true,
});
const destination = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? join(checkout, "tarballs"));

ensureBuilt({ withTypes: true });
mkdirSync(destination, { recursive: true });
const packed = mkdtempSync(join(tmpdir(), "amk-pack-"));
// A setting and not an argument, so that no shell reads the path.
const settings = { npm_config_pack_destination: packed };
pnpm('--filter "./packages/*" --filter . pack', { settings, isQuiet: true });

const unpacked = join(packed, "package");
for (const name of readdirSync(packed)) {
  execFileSync("tar", ["-xzf", name], { cwd: packed });
  makeLinksAbsolute(unpacked);
  if (!values["for-registry"]) editManifest(unpacked, takeCoreAsPeer);
  // Files alone, as npm packs them, and on macOS without their extended attributes.
  const files = readdirSync(unpacked, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(packed.length + 1));
  execFileSync("tar", ["-czf", join(destination, name), "-T", "-"], {
    cwd: packed,
    input: files.sort().join("\n"),
    env: { ...process.env, COPYFILE_DISABLE: "1" },
  });
  rmSync(unpacked, { recursive: true });
  console.log(join(destination, name));
}
rmSync(packed, { recursive: true });

/**
 * pnpm and Yarn ask a registry for every dependency, even one whose tarball the project has. A peer they take from the
 * project.
 * @type {Parameters<typeof editManifest>[1]}
 */
function takeCoreAsPeer(manifest) {
  const { "@amk/core": range, ...others } = manifest.dependencies ?? {};
  if (range === undefined) return;
  manifest.dependencies = others;
  manifest.peerDependencies = { "@amk/core": range, ...manifest.peerDependencies };
}
