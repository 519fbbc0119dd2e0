import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { canSandbox, runInSandbox } from "../support/sandbox.js";
import { scratchFolder, scratchRepository } from "../support/scratch.js";
import { amk, filesHolding, open, STORE, textsIn } from "./support.js";

const CODE = {
  "cart.js": "export function total() { return 1; }\nexport function pay() { return total(); }\n",
};

describe.skipIf(!canSandbox)("where amk cannot write", () => {
  const home = process.env.AMK_HOME;
  beforeAll(() => {
    mkdirSync(home, { recursive: true });
  });

  /** Runs a command that must succeed, with these folders and amk's home read-only. */
  const sandbox =
    (cwd: string, ...readOnly: string[]) =>
    async (...args: string[]) => {
      const { status, stdout, stderr } = await runInSandbox(cwd, [...readOnly, home], args);
      expect({ status, stdout, stderr }).toMatchObject({ status: 0 });
      return stdout + stderr;
    };

  test(
    "a read-only checkout answers from its index and its memory, and can be backed up",
    { tags: "slow" },
    async () => {
      const app = scratchRepository(CODE);
      await amk(app.root, "index");
      await amk(app.root, "remember", "The total is in cents");
      const run = sandbox(app.root, app.root);

      expect(await run("callers", "total")).toMatch(/^cart.js:1 [^]*pay[^]*$/);
      expect(await run("callers", "total")).not.toContain("nowhere to keep");
      expect(await run("recall", "cents")).toContain("in cents");
      expect(await run("brief", "Is the total in cents?")).toContain("cart.js");
      const [archive, clone] = [scratchFolder().path("backup.tar.gz"), scratchRepository()];
      await run("backup", archive);
      await amk(clone.root, "restore", archive, "--yes");
      expect(await textsIn(clone.root)).toEqual(["The total is in cents"]);

      app.write({
        "refund.js": 'import { total } from "./cart.js";\nexport const refund = () => total();\n',
      });
      expect(await run("callers", "total")).toContain("refund");
      const refused = await runInSandbox(app.root, [app.root, home], ["remember", "more"]);
      expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("cannot be written")]);
    },
  );

  test("what is only in the log is read, with or without the log's index, and so is a store at the old place", async () => {
    const app = scratchRepository();
    const memory = await open({ root: app.root });
    await memory.remember("zebra one");
    const run = sandbox(app.root, app.root);
    expect(await run("recall", "zebra")).toContain("zebra one");

    const copy = scratchRepository();
    await memory.remember("zebra two");
    copy.write({
      [STORE]: readFileSync(app.path(STORE)),
      [`${STORE}-wal`]: readFileSync(app.path(`${STORE}-wal`)),
    });
    expect(await sandbox(copy.root, copy.root)("recall", "zebra")).toContain("zebra two");

    mkdirSync(copy.path(".agent/memory"), { recursive: true });
    renameSync(copy.path(".git/amk/session"), copy.path(".agent/memory/session"));
    rmSync(copy.path(".git/amk"), { recursive: true });
    expect(await sandbox(copy.root, copy.root)("recall", "zebra")).toContain("zebra two");
    expect(await sandbox(copy.root, copy.root)("backup", scratchFolder().path("b.tgz"))).toContain(
      "session-store",
    );
  });

  test("what a sandbox acknowledged survives the removal of its worktree", async () => {
    const app = scratchRepository(CODE);
    const [linked, temp] = [scratchFolder().path("linked"), scratchFolder().root];
    vi.stubEnv("TMPDIR", temp);
    onTestFinished(() => void vi.unstubAllEnvs());
    app.git("worktree", "add", "--quiet", linked);
    const run = sandbox(linked, app.root);
    await run("remember", "zebra one");
    await run("remember", "zebra two");
    await run("spec", "scaffold", "stripes");
    await run("recap", "familiarity", "veteran");
    app.git("worktree", "remove", linked);

    expect(await amk(app.root, "recap", "familiarity")).toContain("veteran");
    expect(await textsIn(app.root)).toEqual(["zebra one", "zebra two"]);
    expect(await amk(app.root, "spec", "list")).toContain("stripes");
    expect(filesHolding(temp, "zebra")).toEqual([]);
  });

  test.each(["main", "linked"])(
    "in a sandbox in the %s worktree, new facts and recaps wait to be moved",
    async (which) => {
      const app = scratchRepository(CODE);
      const linked = scratchFolder().path("linked");
      app.git("worktree", "add", "--quiet", linked);
      await amk(app.root, "remember", "zebra one");
      const cwd = which === "main" ? app.root : linked;
      const readOnly = which === "main" ? app.path(".git") : app.root;
      const run = sandbox(cwd, readOnly);

      expect(await run("remember", "zebra two")).toContain("waits in");
      expect(await run("recall", "zebra")).toMatch(/zebra two[^]*zebra one/);
      writeFileSync(`${cwd}/cart.js`, "export const total = 2;\n");
      await run("recap", "record", "--summary", "Fed the zebra");
      expect(await run("recap", "show")).toContain("Fed the zebra");
      expect(app.git("-C", cwd, "status", "--porcelain")).toBe(" M cart.js\n");

      const [archive, clone] = [scratchFolder().path("backup.tar.gz"), scratchRepository()];
      await run("backup", archive);
      await amk(clone.root, "restore", archive, "--yes");
      expect(await textsIn(clone.root)).toEqual(["zebra one", "zebra two"]);
      expect(await amk(clone.root, "recap", "show")).toContain("Fed the zebra");

      const forget = await runInSandbox(cwd, [readOnly, home], ["forget", "--text", "zebra", "--yes"]);
      expect([forget.status, forget.stderr]).toEqual([1, expect.stringContaining("Nothing was changed")]);

      await amk(app.root, "session", "stats");
      expect(filesHolding(`${cwd}/.agent`, "zebra")).toEqual([]);
      expect(existsSync(`${cwd}/.agent/memory/session`)).toBe(false);
      expect(await textsIn(app.root)).toEqual(["zebra one", "zebra two"]);
      expect(await amk(app.root, "recap", "show")).toContain("Fed the zebra");
    },
  );
});
