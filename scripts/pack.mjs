// Writes the kit and each package as a tarball, from which npm can install with no registry that has amk.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkout, ensureBuilt, pnpm } from "./ensure-built.mjs";

ensureBuilt({ withTypes: true });

const destination = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? join(checkout, "tarballs"));
// A setting and not an argument, so that no shell reads the path.
const settings = { npm_config_pack_destination: destination };
pnpm('--filter "./packages/*" --filter . pack', { settings, isQuiet: true });
for (const name of readdirSync(destination)) console.log(join(destination, name));
