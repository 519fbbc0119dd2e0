import { symlinkSync } from "node:fs";
import { listProjectFiles } from "@amk/core/files";
import { describe, expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../../test/support/scratch.js";
import { empty, listed, reasons } from "./listing.js";

const ALWAYS = ["package.json", "src/a.ts"];
const OTHERS = empty(
  "dist/a.js",
  "gen/api.pb.ts",
  "gen/deep/b.ts",
  "gen/logo.png",
  "gen/node_modules/c.ts",
  "lib/a.min.js",
  "node_modules/x/index.ts",
  "node_modules/x/lib/x.min.js",
  "node_modules/y/y.pb.ts",
  "pkg/one/gen/one.ts",
  "pkg/two/gen/two.ts",
  "src/local.ts",
);

describe.each([
  ["with git", scratchRepository],
  ["without git", scratchFolder],
])("%s", (_, make) => {
  function project(agentIgnore: string) {
    const folder = make({ ".gitignore": "gen/\nlocal.ts\n", ...empty(...ALWAYS) });
    folder.write({ ".agentignore": agentIgnore, ...OTHERS });
    return folder;
  }

  test.each([
    ["", []],
    ["!dist/", ["dist/a.js"]],
    ["!local.ts", ["src/local.ts"]],
    ["!*.min.js", ["lib/a.min.js"]],
    ["!*.pb.ts", ["gen/api.pb.ts"]],
    ["!/gen/", ["gen/api.pb.ts", "gen/deep/b.ts"]],
    ["!gen", ["gen/api.pb.ts", "gen/deep/b.ts", "pkg/one/gen/one.ts", "pkg/two/gen/two.ts"]],
    ["!gen/**", ["gen/api.pb.ts", "gen/deep/b.ts", "gen/logo.png"]],
    ["!gen/deep/b.ts", ["gen/deep/b.ts"]],
    ["!gen/**/*.ts", ["gen/api.pb.ts", "gen/deep/b.ts"]],
    ["!pkg/*/gen/*.ts", ["pkg/one/gen/one.ts", "pkg/two/gen/two.ts"]],
    ["!**/gen/one.ts", ["pkg/one/gen/one.ts"]],
    ["!node_modules/x/", ["node_modules/x/index.ts"]],
    ["!node_modules/x/**/*.js", ["node_modules/x/lib/x.min.js"]],
    ["!/gen/\ngen/deep/", ["gen/api.pb.ts"]],
    ["gen/*\n!gen/api.pb.ts", ["gen/api.pb.ts"]],
  ])("%j brings back %j", async (rules, added) => {
    expect((await listed(project(rules).root)).sort()).toEqual([...ALWAYS, ...added].sort());
  });

  test.each([
    ["src/", ["package.json"]],
    ["*.ts\n*.json\n!a.ts", ["src/a.ts"]],
    ["/*\n!/src/", ["src/a.ts"]],
    ["/*\n!/dist/", ["dist/a.js"]],
    ["*\n!*/\n!index.ts\n!a.ts", ["src/a.ts"]],
    ["src/\n!src/a.ts", ALWAYS],
    ["src/\n!a.ts", ["package.json"]],
    ["gen/**\n!gen/**/b.ts", ["gen/deep/b.ts", ...ALWAYS]],
    ["\ufeffsrc/  \r\n# a comment\r\n!/dist/ \r\n", ["dist/a.js", "package.json"]],
  ])("%j leaves %j", async (rules, left) => {
    expect(await listed(project(rules).root)).toEqual(left);
  });

  test("nothing brings back a secret or a link", async () => {
    const folder = make({
      ".agentignore": "!*\n!.env\n!keys/**\n!link.ts",
      ...empty(".env", "keys/a.pem", "a.ts"),
    });
    symlinkSync("a.ts", folder.path("link.ts"));
    expect(await reasons(folder.root)).toEqual({
      ".env": "secret",
      "keys/a.pem": "secret",
      "link.ts": "link",
    });
  });

  test("a nested file overrules the one above it, and each exclusion names its line", async () => {
    const { root } = make({
      ".agentignore": "# drafts\n*.md",
      "[app]/.agentignore": "!README.md\n/old/",
      ...empty("README.md", "old/a.ts", "[app]/README.md", "[app]/old/a.ts"),
    });
    expect((await listProjectFiles(root)).excluded).toEqual([
      { path: "README.md", reason: "agentignore", detail: ".agentignore:2:*.md" },
      { path: "[app]/old/", reason: "agentignore", detail: "[app]/.agentignore:2:/old/" },
    ]);
  });
});

test("a rule matches a name however its accents are stored", async () => {
  const { root } = scratchFolder({ ".agentignore": "caf\u00e9/", ...empty("cafe\u0301/a.ts") });
  expect(await listed(root)).toEqual([]);
});

test("re-included files are marked, and a folder that was searched in vain is reported whole", async () => {
  const repository = scratchRepository({
    ".gitignore": "gen/\nlogs/",
    ".agentignore": "!*.pb.ts",
    "a.ts": "",
  });
  repository.write(empty("gen/a.pb.ts", "gen/b.ts", "logs/1/a.txt"));
  const { files } = await listProjectFiles(repository.root);
  expect(files.filter((file) => file.reincluded)).toEqual([
    { path: "gen/a.pb.ts", tracked: false, reincluded: true },
  ]);
  expect(await reasons(repository.root)).toEqual({ "gen/b.ts": "git-ignored", "logs/": "git-ignored" });
});

test("the repository's file applies to one package as the root, unless it excludes that root", async () => {
  const repository = scratchRepository({
    ".agentignore": "packages/a/private/\npackages/b/",
    ...empty("packages/a/a.ts", "packages/a/private/p.ts", "packages/b/b.ts"),
  });
  expect((await listProjectFiles(repository.path("packages/a"))).excluded).toEqual([
    { path: "private/", reason: "agentignore", detail: "../../.agentignore:1:packages/a/private/" },
  ]);
  expect(await listed(repository.path("packages/b"))).toEqual(["b.ts"]);
});

test("another repository comes in only by name, and brings its own git rules", async () => {
  const repository = scratchRepository({ ".gitignore": "trees/", ".agentignore": "!a.ts", "a.ts": "" });
  repository.git("worktree", "add", "--quiet", "trees/feature");
  repository.git("init", "--quiet", "clone");
  repository.write({ "clone/.gitignore": "*.log", ...empty("clone/a.ts", "clone/a.log") });
  expect(await listed(repository.root)).toEqual(["a.ts"]);

  repository.write({ ".agentignore": "!/clone/" });
  expect(await listed(repository.root)).toEqual(["a.ts", "clone/a.ts"]);
});

test("an .agentignore that cannot be read stops the listing, rather than show what it hides", async () => {
  const folder = scratchFolder({ rules: "private/" });
  symlinkSync("rules", folder.path(".agentignore"));
  await expect(listProjectFiles(folder.root)).rejects.toMatchObject({ code: "link_refused" });
});
