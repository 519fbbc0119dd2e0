import { mkdirSync } from "node:fs";
import { gitIgnoreRule, listProjectFiles } from "@amk/core/files";
import { runGit } from "@amk/core/git";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../../test/support/scratch.js";
import { empty, listed, reasons } from "./listing.js";

afterEach(() => vi.unstubAllEnvs());

function layeredRepository() {
  const repository = scratchRepository({ ".gitignore": "*.log\n", "app/.gitignore": "tmp/\n!keep.log\n" });
  repository.write({ ".git/info/exclude": "mine.ts\n" });
  repository.write(empty("a.log", "app/a.ts", "app/a.log", "app/keep.log", "app/mine.ts", "app/tmp/a.ts"));
  return repository;
}

test.each(["git", "walk"])(
  "parent, nested and private rules apply from root and subfolder (%s)",
  async (source) => {
    const repository = layeredRepository();
    if (source === "walk") vi.stubEnv("PATH", "/no-programs-here");

    expect(await listProjectFiles(repository.root)).toMatchObject({ source });
    expect(await listed(repository.root)).toEqual(["app/a.ts", "app/keep.log"]);
    expect(await listed(repository.path("app"))).toEqual(["a.ts", "keep.log"]);
  },
);

test("git names the rule that ignores a path", async () => {
  const { root } = layeredRepository();
  expect(await gitIgnoreRule(root, "app/a.log")).toBe(".gitignore:1:*.log");
  expect(await gitIgnoreRule(root, "app/tmp/a.ts")).toBe("app/.gitignore:1:tmp/");
  expect(await gitIgnoreRule(root, "app/mine.ts")).toBe(".git/info/exclude:1:mine.ts");
  expect(await gitIgnoreRule(root, "app/keep.log")).toBeUndefined();
  expect(await gitIgnoreRule(root, "app/a.ts")).toBeUndefined();
});

test("a tracked file is listed though a rule matches it, and a deleted one is not", async () => {
  const repository = scratchRepository(empty("gen/kept.ts", "gone.ts"));
  repository.write({ ".gitignore": "gen/", ...empty("gen/new.ts") });
  repository.remove("gone.ts");
  expect(await listed(repository.root)).toEqual(["gen/kept.ts"]);
});

test("an ignored folder inside an untracked one is neither entered nor watched", async () => {
  const repository = scratchRepository({ ".gitignore": "logs/" });
  repository.write(empty("new/a.ts", "new/logs/1/a.txt", "new/logs/2/a.txt"));
  const { excluded, dependsOn } = await listProjectFiles(repository.root);
  expect(excluded).toMatchObject([{ path: "new/logs/", reason: "git-ignored" }]);
  expect(dependsOn.filter((path) => path.startsWith("new/logs"))).toEqual([]);
});

test("a root that git ignores is walked as a project of its own", async () => {
  const repository = scratchRepository({ ".gitignore": "downloads/\n*.js\n" });
  repository.write({
    "downloads/lib/.gitignore": "*.log",
    ...empty("downloads/lib/a.js", "downloads/lib/a.log"),
  });
  expect(await listed(repository.path("downloads/lib"))).toEqual(["a.js"]);
});

test("without git, a nested rule can bring back a folder that a parent rule ignores", async () => {
  const { root } = scratchFolder({
    ".gitignore": "gen/",
    "a/.gitignore": "!gen/",
    ...empty("a/gen/x.ts", "gen/x.ts"),
  });
  expect(await listed(root)).toEqual(["a/gen/x.ts"]);
});

test("each worktree lists its own files", async () => {
  const repository = scratchRepository(empty("a.ts"));
  repository.git("worktree", "add", "--quiet", "trees/feature");
  repository.write(empty("trees/feature/extra.ts"));

  expect(await listed(repository.root)).toEqual(["a.ts"]);
  expect(await reasons(repository.root)).toEqual({ "trees/feature/": "nested-repository" });
  expect(await listed(repository.path("trees/feature"))).toEqual(["a.ts", "extra.ts"]);
});

test("a filled submodule is listed once, by its own rules, and an empty one is a gap", async () => {
  const library = scratchRepository({ ".gitignore": "*.log", ...empty("lib.ts") });
  const repository = scratchRepository();
  for (const name of ["filled", "unfilled"]) {
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", library.root, name);
  }
  repository.commit();
  repository.git("submodule", "deinit", "--quiet", "unfilled");
  repository.write(empty("filled/a.log"));

  expect(await listed(repository.root)).toEqual([".gitmodules", "filled/lib.ts"]);
  expect(await reasons(repository.root)).toEqual({
    "filled/a.log": "git-ignored",
    "unfilled/": "empty-submodule",
  });
});

test("a stray .git folder does not hide the files beside it", async () => {
  const repository = scratchRepository();
  repository.write(empty("app/a.ts"));
  mkdirSync(repository.path("app/.git"));
  expect(await listed(repository.root)).toEqual(["app/a.ts"]);
});

test("a plain folder of repositories lists each by its own git", async () => {
  const folder = scratchFolder(empty("one/a.ts", "one/mine.ts", "notes.md"));
  folder.git("init", "--quiet", "one");
  folder.write({ "one/.git/info/exclude": "mine.ts" });
  expect(await listed(folder.root)).toEqual(["notes.md", "one/a.ts"]);
});

test("names with spaces, accents, quotes and newlines survive", async () => {
  const paths = ["-a.ts", "[id]/p.ts", "a\nb.ts", "it's é/日本語.ts", 'q"\t.ts'];
  expect(await listed(scratchRepository(empty(...paths)).root)).toEqual(paths);
});

test("git is aimed at the folder given, even from inside another repository's hook", async () => {
  const [ours, other] = [scratchRepository(empty("ours.ts")), scratchRepository(empty("other.ts"))];
  vi.stubEnv("GIT_DIR", other.path(".git"));
  vi.stubEnv("GIT_INDEX_FILE", other.path(".git/index"));
  expect(await runGit(ours.root, ["ls-files"])).toBe("ours.ts\n");
  expect(await runGit(ours.root, ["cat-file", "--batch"])).toBe("");
  expect(await runGit(ours.root, ["no-such-command"])).toBeUndefined();
});

test("a repository's file monitor is not run", async () => {
  const repository = scratchRepository(empty("a.ts"));
  repository.git("config", "core.fsmonitor", `touch '${repository.path("ran")}' #`);
  await listProjectFiles(repository.root);
  expect(() => repository.read("ran")).toThrow("ENOENT");
});
