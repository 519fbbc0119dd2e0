// Removes what turbo's `build` or `types` task has written. turbo restores a task from its cache over whatever is there,
// so the chunks of another build would stay, and a pack would ship them.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

const DECLARATION = /\.d\.c?ts$/;
const isForTypes = process.argv[2] === "types";

for (const folder of readdirSync("packages").map((name) => join("packages", name, "dist"))) {
  if (!existsSync(folder)) continue;
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true }))
    if (!entry.isDirectory() && DECLARATION.test(entry.name) === isForTypes)
      rmSync(join(entry.parentPath, entry.name));
}
