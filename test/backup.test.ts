import { cpSync, mkdirSync, readdirSync, realpathSync, symlinkSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { useRegistry } from "../packages/tool-provisioning/test/machine.js";
import { checkout, runAmk } from "./support/run-amk.js";
import { scratchFolder, scratchRepository } from "./support/scratch.js";

await useRegistry();

const SPEC = `# Retry

## Problem

An upload fails for good at the first error.

## Acceptance criteria

- [ ] AC1: An upload is tried three times.

## Approach

Loop in \`upload.js\`.
`;

/** Kills its process as that is about to put a spec's evidence in place. */
const KILLER = `
  import fs from "node:fs";
  import { syncBuiltinESMExports } from "node:module";
  const { renameSync } = fs;
  fs.renameSync = (from, to) => (to.endsWith("AC1.json") ? process.kill(process.pid, "SIGKILL") : renameSync(from, to));
  syncBuiltinESMExports();`;

/** A clone of `origin`, with a home of amk's own. */
function machineWith(origin: string) {
  const disk = scratchFolder();
  disk.git("clone", "--quiet", origin, "shop");
  const [root, env] = [disk.path("shop"), { AMK_HOME: disk.path("home") }];
  async function amk(...args: string[]) {
    const { status, stdout, stderr } = await runAmk(root, ["--json", ...args], { env });
    if (status !== 0) throw new Error(`amk ${args.join(" ")}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }
  return { disk, root, env, amk };
}

test(
  "every skill answers as before on another machine, even if the first restore was killed",
  { tags: "slow" },
  async () => {
    const origin = scratchRepository({
      "upload.js": "export const tries = 3;\n",
      "test.js": "check();\n",
    }).root;
    const [old, fresh] = [machineWith(origin), machineWith(origin)];
    const scratch = scratchFolder({ "killer.mjs": KILLER });
    const file = scratch.path("shop.tar.gz");

    await old.amk("remember", "Uploads time out in upload.js after 30 seconds");
    await old.amk("signal", "send", "Review the retries");
    await old.amk(
      "notes",
      "add",
      "--scope=personal",
      "--kind=decision",
      "--title=Three tries",
      "--anchor=upload.js",
      "--body=Enough.",
    );
    await old.amk("spec", "scaffold", "retry", "--lite");
    old.disk.write({ "shop/.agent/work/retry/SPEC.md": SPEC });
    await old.amk(
      "spec",
      "verify",
      "retry",
      "AC1",
      "--anchor=upload.js",
      "--test=test.js",
      "--",
      "git",
      "--version",
    );
    for (const path of ["SPEC.md", "evidence/AC1.json", "evidence"])
      utimesSync(join(old.root, ".agent/work/retry", path), 1e9, 1e9);
    await old.amk("recap", "record", "--summary=Uploads are retried.");
    await old.amk("recap", "quiz", "--topic=Retries", "--result=understood", "--anchor=upload.js");
    const { digest } = await old.amk("tools", "plan", "npm:greeter@1.0.0");
    await old.amk("tools", "install", "npm:greeter@1.0.0", `--approve=${digest}`);
    await old.amk("backup", file, "--include=quizzes");

    const killed = {
      ...fresh.env,
      NODE_OPTIONS: `--import=${pathToFileURL(scratch.path("killer.mjs")).href}`,
    };
    expect((await runAmk(fresh.root, ["restore", file, "--yes"], { env: killed })).status).not.toBe(0);
    const seenByGit = () => fresh.disk.git("-C", "shop", "status", "--porcelain");
    expect(seenByGit()).toBe("");
    await fresh.amk("restore", file, "--yes");
    expect(seenByGit()).toBe("");
    expect(readdirSync(fresh.disk.root, { recursive: true }).join()).not.toContain(".amk-restore");

    expect((await fresh.amk("recall", "uploads")).items[0].text).toContain("after 30 seconds");
    expect((await fresh.amk("signal", "claim")).text).toBe("Review the retries");
    expect((await fresh.amk("notes", "for", "upload.js")).items).toMatchObject([{ title: "Three tries" }]);
    expect(await fresh.amk("spec", "status", "retry")).toMatchObject({
      isPrivate: true,
      criteria: [{ state: "verified" }],
      updatedAt: new Date(1e12).toISOString(),
    });
    expect((await fresh.amk("recap", "show")).summary).toBe("Uploads are retried.");
    expect((await fresh.amk("recap", "due", "--all")).items).toMatchObject([
      { topic: "Retries", changes: [] },
    ]);
    expect(await fresh.amk("tools", "audit", "--format=json")).toMatchObject({
      ok: true,
      findings: [{ severity: "warning", message: expect.stringContaining("not on this machine") }],
      events: [{ type: "approved" }, { type: "installed" }],
    });
  },
);

test("@amk/cli without age-encryption says what to install", async () => {
  const place = scratchFolder({
    "package.json": '{ "type": "module" }',
    "old.age": "age-encryption.org/v1\n",
  });
  const cli = join(checkout, "packages/cli");
  cpSync(join(cli, "dist"), place.path("dist"), { recursive: true });
  for (const name of ["@amk/core", "modern-tar", "valibot"]) {
    const link = place.path(`node_modules/${name}`);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(cli, "node_modules", name)), link, "junction");
  }

  const { root } = scratchRepository();
  for (const args of [
    ["backup", "new.age", "--passphrase"],
    ["restore", place.path("old.age")],
  ]) {
    expect(await runAmk(root, args, { entry: place.path("dist/amk.js") })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("npm install age-encryption"),
    });
  }
});
