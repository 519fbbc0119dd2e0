import { chmodSync, readdirSync, statSync, symlinkSync } from "node:fs";
import {
  amkHome,
  ensurePrivateFolder,
  findProjectRoot,
  PRIVATE_FOLDERS,
  projectPath,
  readSettings,
  replaceFile,
  resolveRoot,
} from "@amk/core/project";
import * as v from "valibot";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";

const code = (error: string) => expect.objectContaining({ code: error });

afterEach(() => vi.unstubAllEnvs());

describe("the root", () => {
  test("is the enclosing repository or worktree", () => {
    const repository = scratchRepository({ "a/b/c.ts": "", "a/.agent/amk.json": "" });
    repository.git("worktree", "add", "--quiet", "tree");
    expect(findProjectRoot(repository.path("a/b"))).toBe(repository.root);
    expect(findProjectRoot(repository.path("tree/a"))).toBe(repository.path("tree"));
  });

  test("without git, is where amk has worked before, or else the folder itself", () => {
    const folder = scratchFolder({ "used/.agent/amk.json": "", "used/src/a": "", "new/a": "" });
    expect(findProjectRoot(folder.path("used/src"))).toBe(folder.path("used"));
    expect(findProjectRoot(folder.path("new"))).toBe(folder.path("new"));
  });

  test("is never the home folder, even one kept in git, unless it is named", () => {
    const home = scratchRepository({ "project/a": "", ".agent/amk.json": "" });
    vi.stubEnv("HOME", home.root);
    expect(() => findProjectRoot(home.root)).toThrow(code("root_too_broad"));
    expect(() => findProjectRoot("/")).toThrow(code("root_too_broad"));
    expect(findProjectRoot(home.path("project"))).toBe(home.path("project"));
    expect(resolveRoot(home.root)).toBe(home.root);
  });

  test("must be a folder", () => {
    const folder = scratchFolder({ file: "" });
    for (const root of [folder.path("file"), folder.path("gone"), ""]) {
      expect(() => resolveRoot(root)).toThrow(code("root_not_found"));
    }
  });
});

test("a project path is relative to the root, however the root was reached", () => {
  const folder = scratchFolder({ "project/src/a.ts": "" });
  const root = folder.path("project");
  symlinkSync("project", folder.path("alias"));

  expect(projectPath(root, "../b.ts", `${root}/src`)).toBe("b.ts");
  expect(projectPath(root, "..odd")).toBe("..odd");
  expect(projectPath(root, ".")).toBe("");
  expect(projectPath(root, folder.path("alias/src/new/b.ts"))).toBe("src/new/b.ts");
  expect(projectPath(root, "../project-two/a.ts")).toBeUndefined();
});

describe("a private folder", () => {
  const { session } = PRIVATE_FOLDERS;

  test("keeps git status clean and other users out", () => {
    const repository = scratchRepository();
    const folder = ensurePrivateFolder(repository.root, session);
    repository.write({ [`${session}/store.db`]: "" });
    expect(repository.git("status", "--porcelain")).toBe("");
    expect(statSync(folder).mode & 0o777).toBe(0o700);
  });

  test.each(["", "#\n", "*\n!store.db\n"])("is mended when it comes with the ignore file %j", (rules) => {
    const repository = scratchRepository({ [`${session}/.gitignore`]: rules });
    chmodSync(repository.path(session), 0o755);
    const folder = ensurePrivateFolder(repository.root, session);
    repository.write({ [`${session}/store.db`]: "" });
    expect(repository.git("ls-files", "--others", "--exclude-standard")).toBe("");
    expect(statSync(folder).mode & 0o777).toBe(0o700);
  });

  test("is not made through a link", () => {
    const folder = scratchFolder({ "elsewhere/a": "" });
    symlinkSync("elsewhere", folder.path(".agent"));
    expect(() => ensurePrivateFolder(folder.root, session)).toThrow(code("link_refused"));
  });
});

test("AMK_HOME overrides the platform's data folder", () => {
  expect(amkHome({ AMK_HOME: "/data/mine" })).toBe("/data/mine");
  expect(amkHome({ AMK_HOME: "" })).toMatch(/.[\\/]amk$/);
});

describe("settings", () => {
  const schema = v.strictObject({ budget: v.optional(v.number("It must be a number"), 1500) });
  const read = (content: string | Uint8Array) =>
    readSettings(scratchFolder({ ".agent/amk.json": content }).root, "map", schema);

  test("are optional, file and section alike", async () => {
    expect(await readSettings(scratchFolder().root, "map", schema)).toEqual({ budget: 1500 });
    expect(await read("")).toEqual({ budget: 1500 });
    expect(await read('{ "version": 1, "other": { "a": 1 } }')).toEqual({ budget: 1500 });
  });

  test("are read as editors save them", async () => {
    const text = '\ufeff{\r\n  // Smaller.\r\n  "map": { "budget": 900, },\r\n}\r\n';
    expect(await read(text)).toEqual({ budget: 900 });
    expect(await read(Buffer.from(text, "utf16le"))).toEqual({ budget: 900 });
  });

  test.each([
    ['{\n"map": {', "Line 2 is not valid JSON"],
    ['{ "map": { "budget": "9" } }', 'In "map", "budget" is not valid. It must be a number.'],
    ['{ "map": { "budgte": 9 } }', 'In "map", "budgte" is not known.'],
    ['{ "map": [] }', '"map" must be an object'],
    ['[{ "map": {} }]', "It must be an object"],
  ])("%j is refused: %s", async (text, problem) => {
    await expect(read(text)).rejects.toMatchObject({
      code: "invalid_settings",
      message: expect.stringContaining(problem),
    });
  });
});

test("replacing a file follows no link, and a failure leaves no draft", () => {
  const { root, path, read } = scratchFolder({ theirs: "kept", "folder/inner": "" });
  symlinkSync(path("theirs"), path("link"));

  replaceFile(path("link"), "new");
  expect([read("link"), read("theirs")]).toEqual(["new", "kept"]);
  expect(() => replaceFile(path("folder"), "new")).toThrow(/rename/);
  expect(readdirSync(root).sort()).toEqual(["folder", "link", "theirs"]);
});
