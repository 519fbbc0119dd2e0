import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, runAmk } from "./support/run-amk.js";
import { scratchFolder, scratchRepository } from "./support/scratch.js";

const action = readFileSync(join(checkout, "action.yml"), "utf8");
const script = action.slice(action.indexOf("run: |") + "run: |".length);

test.skipIf(process.platform === "win32")(
  "the action fetches the base, annotates, sums up and fails",
  async () => {
    const origin = scratchRepository({ "app/limits.txt": "10\n" });
    const base = origin.git("rev-parse", "HEAD").trim();
    origin.write({ "app/limits.txt": "20\n" });
    const add = "notes add --root app --kind dead-end --title Ten --evidence log --anchor limits.txt";
    await runAmk(origin.root, add.split(" "));
    origin.commit();

    const workspace = scratchFolder();
    workspace.git("clone", "--quiet", "--depth=1", `file://${origin.root}`, ".");
    const runAction = (since: string) =>
      spawnSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], {
        cwd: workspace.root,
        encoding: "utf8",
        env: {
          ...process.env,
          AMK: join(checkout, "dist", "amk.js"),
          ROOT: "app",
          SINCE: since,
          GITHUB_WORKSPACE: workspace.root,
          GITHUB_STEP_SUMMARY: workspace.path("summary.md"),
        },
      });

    const failed = runAction(base);
    expect(failed.stdout).toMatch(
      /^::error file=app\/\.agent\/notes\/ten-\w+\.md,line=\d+,title=amk dead-end-settled::/,
    );
    expect(failed.status).toBe(1);
    expect(workspace.read("summary.md")).toContain("    FAILED: 1 error");
    expect(runAction("").status).toBe(0);
  },
);
