// Publishes every package, as a release does, to a registry on loopback.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { runServer } from "verdaccio";
import { ownEnvironment } from "../../../test/support/npm.js";
import { checkout } from "../../../test/support/run-amk.js";

const run = (command: string, args: string[]) =>
  promisify(execFile)(command, args, { cwd: checkout, env: ownEnvironment() });

export default async function setUp({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "amk-registry-"));
  const tarballs = join(folder, "tarballs");
  const published = join(folder, "published");
  await run(process.execPath, ["scripts/pack.mjs", tarballs]);
  await run(process.execPath, ["scripts/pack.mjs", published, "--for-registry"]);

  // It knows only amk's packages. Their dependencies come from wherever npm usually gets them.
  const server = await runServer({
    self_path: folder,
    storage: join(folder, "storage"),
    max_body_size: "50mb",
    packages: { "@amk/*": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "fatal" },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `//127.0.0.1:${server.address().port}/`;

  for (const name of readdirSync(published).filter((each) => !each.startsWith("amk-kit-"))) {
    const options = [`--@amk:registry=http:${address}`, `--${address}:_authToken=none`];
    await run("npm", ["publish", join(published, name), ...options]);
  }
  provide("release", { registry: `http:${address}`, tarballs, home: homedir() });

  return () => {
    server.close();
    server.closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  };
}
