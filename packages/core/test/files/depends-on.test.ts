import { lstatSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { listProjectFiles } from "@amk/core/files";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../../test/support/scratch.js";
import { empty } from "./listing.js";

type Scratch = ReturnType<typeof scratchFolder>;

afterEach(() => vi.unstubAllEnvs());

function stamp(path: string) {
  try {
    const { ino, size, mtimeNs, ctimeNs } = lstatSync(path, { bigint: true });
    return `${ino} ${size} ${mtimeNs} ${ctimeNs}`;
  } catch {
    return "absent";
  }
}

/** Lists `root`, and returns a check of what has happened since. */
async function watch(root: string) {
  const { dependsOn, ...listing } = await listProjectFiles(root);
  const stamps = () => dependsOn.map((path) => stamp(resolve(root, path))).join();
  const before = stamps();
  // File times advance in ticks of a few milliseconds.
  await setTimeout(12);
  return async () => {
    const noticed = stamps() !== before;
    const { dependsOn: _, ...now } = await listProjectFiles(root);
    return { noticed, changed: JSON.stringify(now) !== JSON.stringify(listing) };
  };
}

test.each<[string, (repository: Scratch) => unknown]>([
  ["a file in an empty folder", (r) => r.write(empty("app/empty/deeper/a.ts"))],
  ["a file in a folder whose files are all ignored", (r) => r.write(empty("app/logs/old/a.ts"))],
  ["a file where a tracked file became a folder", (r) => r.write(empty("app/was-file/empty/a.ts"))],
  ["pyvenv.cfg appearing", (r) => r.write(empty("app/env/pyvenv.cfg"))],
  ["pyvenv.cfg going", (r) => r.remove("app/venv/pyvenv.cfg")],
  ["vendor/modules.txt appearing", (r) => r.write(empty("app/vendor/modules.txt"))],
  ["vendor/modules.txt going", (r) => r.remove("app/go/vendor/modules.txt")],
  ["gems appearing in an ignored folder", (r) => r.write(empty("app/vendor/bundle/ruby/a.rb"))],
  ["git add --force", (r) => r.git("add", "--force", "app/logs/old/a.log")],
  ["git init below", (r) => r.git("init", "--quiet", "app/env")],
  ["a nested repository going", (r) => r.remove("app/clone/.git")],
  ["the repository going", (r) => r.remove(".git")],
  ["info/exclude", (r) => r.write({ ".git/info/exclude": "env/" })],
  ["an edit to .gitignore", (r) => r.write({ ".gitignore": "*.tmp\nbundle/" })],
  ["a new .agentignore", (r) => r.write({ ".agentignore": "env/" })],
  ["a new excludes file", (r) => r.git("config", "core.excludesFile", r.path("app/rules"))],
])("noticed, from the root and a subfolder: %s", async (_, change) => {
  const repository = scratchRepository({
    ".gitignore": "*.log\nbundle/",
    "app/rules": "env/",
    ...empty("app/was-file", "app/vendor/a.go"),
  });
  repository.remove("app/was-file");
  repository.write(
    empty("app/logs/old/a.log", "app/env/a.py", "app/venv/pyvenv.cfg", "app/go/vendor/modules.txt"),
  );
  for (const folder of ["empty/deeper", "was-file/empty", "vendor/bundle"]) {
    mkdirSync(repository.path(`app/${folder}`), { recursive: true });
  }
  repository.git("init", "--quiet", "app/clone");

  const checks = await Promise.all([watch(repository.root), watch(repository.path("app"))]);
  change(repository);
  for (const check of checks) expect(await check()).toEqual({ changed: true, noticed: true });
});

test.each([".", "a", "a/b"])("git init in %s is noticed from a/b", async (folder) => {
  const scratch = scratchFolder(empty("a/b/x.ts"));
  const check = await watch(scratch.path("a/b"));
  scratch.git("init", "--quiet", folder);
  expect(await check()).toEqual({ changed: true, noticed: true });
});

test("a root that git stops ignoring is noticed", async () => {
  const repository = scratchRepository();
  repository.write({ ".git/info/exclude": "lib/", ...empty("lib/a.ts") });
  const check = await watch(repository.path("lib"));
  repository.git("add", "--force", "lib/a.ts");
  expect(await check()).toEqual({ changed: true, noticed: true });
});

test("personal git settings are watched through links and includes", async () => {
  const home = scratchFolder({
    ".gitconfig": "[include]\npath = more",
    more: "[core]\nabbrev = 9",
    dotfile: "",
  });
  symlinkSync("dotfile", home.path("rules"));
  vi.stubEnv("HOME", home.root);
  const repository = scratchRepository();
  repository.write(empty("a.ts", "b.ts"));

  home.write({ dotfile: "a.ts" });
  for (const edit of [{ more: "[core]\nexcludesFile = ~/rules" }, { dotfile: "b.ts" }]) {
    const check = await watch(repository.root);
    home.write(edit);
    expect(await check()).toEqual({ changed: true, noticed: true });
  }
});

test("edits, and work in folders that are left out, do not call for a new listing", async () => {
  const repository = scratchRepository({ ".gitignore": "logs/", ...empty("a.ts") });
  repository.write(empty("logs/1.txt", "node_modules/a/a.js"));
  const check = await watch(repository.root);
  repository.write({ "a.ts": "edited", ...empty("logs/2.txt", "node_modules/b/b.js", ".git/FETCH_HEAD") });
  expect(await check()).toEqual({ changed: false, noticed: false });
});

const folder = fc.constantFrom("", "a/", "a/b/", "a/b/c/", "a/vendor/", "a/dist/", "d/", "d/b/");
const name = fc.constantFrom(
  "x.ts",
  "y.log",
  "y.log",
  "pyvenv.cfg",
  "modules.txt",
  "package.json",
  "CACHEDIR.TAG",
);
const rules = fc
  .array(fc.constantFrom("*.log", "b/", "*", "!x.ts", "!b/", "/a/*", "c", "!dist/", "!a/b/c/*.log"), {
    maxLength: 3,
  })
  .map((lines) => lines.join("\n"));
const step = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("write"), folder, name) },
  { weight: 2, arbitrary: fc.tuple(fc.constant("remove"), folder, name) },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.constantFrom(".gitignore", ".gitignore", ".agentignore"), folder, rules),
  },
  fc.tuple(fc.constant(".git/info/exclude"), fc.constant(""), rules),
  fc.tuple(fc.constantFrom("mkdir", "mkdir", "init", "uninit", "add", "add"), folder, name),
);

function apply(scratch: Scratch, [action, prefix, text]: string[]) {
  if (action === "write") scratch.write(empty(prefix + text));
  else if (action === "remove") rmSync(scratch.path(prefix + text), { force: true });
  else if (action === "mkdir") mkdirSync(scratch.path(prefix), { recursive: true });
  else if (action === "init") scratch.git("init", "--quiet", `./${prefix}`);
  else if (action === "uninit") rmSync(scratch.path(`${prefix}.git`), { recursive: true, force: true });
  else if (action !== "add") scratch.write({ [prefix + action]: text });
  else {
    try {
      scratch.git("add", "--force", `./${prefix}`);
    } catch {
      // No such folder, or no repository: nothing changes.
    }
  }
}

test("whenever the listing changes, so has something that it depends on", { tags: "slow" }, async () => {
  const steps = (length: number) => fc.array(step, { minLength: length, maxLength: length });
  const property = fc.asyncProperty(
    fc.boolean(),
    fc.constantFrom("", "a"),
    steps(12),
    steps(5),
    async (git, inner, setUp, changes) => {
      const scratch = scratchFolder(empty("a/x.ts"));
      if (git) scratch.git("init", "--quiet");
      for (const each of setUp) apply(scratch, each);
      for (const each of changes) {
        const check = await watch(scratch.path(inner));
        apply(scratch, each);
        expect(await check()).not.toEqual({ changed: true, noticed: false });
      }
    },
  );
  await fc.assert(property, { seed: 29, numRuns: 10 });
});
