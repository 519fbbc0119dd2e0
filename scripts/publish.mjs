// For the release workflow. npm accepts provenance only from the repository that a package names.
import { execSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { checkout, ensureBuilt } from "./ensure-built.mjs";
import { editManifest, makeLinksAbsolute } from "./package-page.mjs";

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
if (!server || !repository) throw new Error("Only the release workflow publishes. See CONTRIBUTING.md.");

ensureBuilt({ withTypes: true });
for (const name of readdirSync(join(checkout, "packages"))) {
  const folder = join(checkout, "packages", name);
  editManifest(folder, (manifest) => (manifest.repository.url = `git+${server}/${repository}.git`));
  makeLinksAbsolute(folder);
}
execSync("pnpm exec changeset publish", { cwd: checkout, stdio: "inherit" });
