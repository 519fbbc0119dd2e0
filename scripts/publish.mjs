// For the release workflow. npm accepts provenance only from the repository that a package names.
import { execSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkout, ensureBuilt } from "./ensure-built.mjs";

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
if (!server || !repository) throw new Error("Only the release workflow publishes. See CONTRIBUTING.md.");

ensureBuilt({ withTypes: true });
for (const name of readdirSync(join(checkout, "packages"))) {
  const file = join(checkout, "packages", name, "package.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"));
  manifest.repository = {
    type: "git",
    url: `git+${server}/${repository}.git`,
    directory: `packages/${name}`,
  };
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}
execSync("pnpm exec changeset publish", { cwd: checkout, stdio: "inherit" });
