import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs, {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { openSessionMemory } from "@amk/session-memory";
import { Decrypter, Encrypter, generateIdentity, identityToRecipient } from "age-encryption";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { kitEntry, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { factsIn, machine, newFile, repacked, STORE, TAR_ENV } from "./backup-support.js";
import { snapshot, start } from "./project.js";

// Beside the real skills, one that declares each other kind of data.
const { declared } = vi.hoisted(() => ({
  declared: [
    { name: "log", scope: "user", folder: "log", files: ["head", "a.jsonl"], kind: "ledger" },
    { name: "drafts", scope: "project", folder: ".agent/drafts", kind: "files", mayBeCommitted: true },
    {
      name: "diary",
      scope: "project",
      folder: ".agent/diary",
      kind: "files",
      optional: true,
      caches: ["index"],
    },
  ].map((data) => ({ ...data, description: data.name })),
}));
vi.mock("../src/catalog.js", async (original) => {
  const catalog = await original();
  const [session, notes] = [
    await import("@amk/session-memory/skill"),
    await import("@amk/durable-memory/skill"),
  ];
  const skills = [session.skill, notes.skill, { name: "sample", privateData: async () => declared }];
  return { ...catalog, installedSkills: async () => new Map(skills.entries()) };
});

const NOTES = {
  "notes/a.md": "first",
  [`notes/日本語 ${"long".repeat(40)}/b.md`]: "second",
  "notes/empty.md": "",
};
const expectFailure = (call: Promise<unknown>, code: string) => expect(call).rejects.toMatchObject({ code });

async function backupOf(files = NOTES, input = {}) {
  const file = newFile();
  await machine(files).backup(file, input);
  return file;
}

/** Leaves the store open, so that what was written is still in its log. */
async function remember(root: string, text: string) {
  const memory = await openSessionMemory({ root });
  onTestFinished(() => memory.close());
  await memory.remember(text);
  return memory;
}

describe("a round trip", () => {
  test("to another machine, between linked worktrees, keeps everything and keeps it private", async () => {
    const [old, fresh, file] = [machine(NOTES), machine(), newFile()];
    const [oldLinked, freshLinked] = [old, fresh].map((repository) => {
      const linked = scratchFolder().path("linked");
      repository.git("worktree", "add", "--quiet", linked);
      return linked;
    });
    await (await (await remember(old.root, "a fact")).handOffs()).signals.send("a task");
    await old.backup(file, {}, oldLinked);

    expect((await fresh.restore(file, {}, freshLinked)).awaitsApproval).toBe(true);
    expect([existsSync(fresh.path(".agent")), snapshot(fresh.home.root)]).toEqual([false, {}]);
    await fresh.restore(file, { yes: true }, freshLinked);

    expect(snapshot(fresh.home.root)).toEqual(snapshot(old.home.root));
    expect(fresh.git("status", "--porcelain")).toBe("");
    for (const path of [file, fresh.path(STORE), fresh.home.path("notes/a.md")])
      expect(statSync(path).mode & 0o077).toBe(0);
    const memory = await remember(freshLinked, "another");
    expect((await memory.recall("fact")).items[0].text).toBe("a fact");
    expect((await (await memory.handOffs()).signals.claim()).text).toBe("a task");
  });

  test("sets aside what it replaces, and leaves what the backup never had", async () => {
    const file = await backupOf();
    const here = machine({ ...NOTES, "notes/a.md": "edited", "notes/new.md": "new" });
    const { data } = await here.restore(file, { yes: true });

    expect(data.items.map(({ action }) => action)).toEqual(["replace", "unchanged", "unchanged"]);
    expect([here.home.read("notes/a.md"), here.home.read("notes/new.md")]).toEqual(["first", "new"]);
    expect(readFileSync(join(data.setAside[0], "personal-notes/a.md"), "utf8")).toBe("edited");
    expect((await here.restore(file)).text).toContain("There is nothing to restore.");
  });

  test("is refused while another restore runs, and clears up after one that has ended", async () => {
    const draftOf = (pid: number) => `notes/.amk-restore-${pid}.a/draft`;
    const file = await backupOf({ "notes/a.md": "theirs" });
    const busy = machine({ "notes/a.md": "mine", [draftOf(process.ppid)]: "" });
    const before = snapshot(busy.home.root);
    await expectFailure(busy.restore(file, { yes: true }), "store_busy");
    expect(snapshot(busy.home.root)).toEqual(before);

    const free = machine({ [draftOf(spawnSync("git", ["--version"]).pid)]: "" });
    await free.restore(file, { yes: true });
    expect(readdirSync(free.home.path("notes"))).toEqual(["a.md"]);
  });

  test("keeps files of any size, whichever of them it skips", async () => {
    const sizes = [1, 511, 512, 16_384, 300_000, 0, 65_536, 2_500_000, 513];
    const files = sizes.map((size, at) => [
      `notes/${at}.md`,
      randomBytes(Math.min(size, 999)).toString("hex").padEnd(size).slice(0, size),
    ]);
    const file = await backupOf(Object.fromEntries(files));
    const here = machine(Object.fromEntries(files.filter((_, at) => at % 2 === 1)));
    await here.restore(file, { yes: true });
    expect(files.filter(([path, content]) => here.home.read(path) !== content)).toEqual([]);
  });

  test.skipIf(process.platform === "win32")("keeps files of any name", async () => {
    const names = [
      "line\nbreak",
      "back\\slash",
      " spaced ",
      "C:drive",
      "-dash",
      "e\u0301",
      "😀".repeat(60),
      "manifest.json",
    ];
    const files = Object.fromEntries(names.map((name) => [`notes/${name}`, name]));
    const here = machine();
    const { text } = await here.restore(await backupOf(files), { yes: true });
    expect(text).toContain('line\\nbreak"');
    expect(names.map((name) => here.home.read(`notes/${name}`))).toEqual(names);
  });

  test("takes a ledger's complete lines, and replaces one with a history of its own only when told to", async () => {
    const file = await backupOf({ "log/a.jsonl": "one\ntwo\nthr", "log/head": "2\n" });
    const afterRestoring = async (files, only?) => {
      const here = machine(files);
      await here.restore(file, { only, yes: true });
      return here.home.read("log/head") + here.home.read("log/a.jsonl");
    };
    expect(await afterRestoring({})).toBe("2\none\ntwo\n");
    expect(await afterRestoring({ "log/a.jsonl": "one\ntwo\nthree\n", "log/head": "3\n" })).toBe(
      "3\none\ntwo\nthree\n",
    );
    const another = { "log/a.jsonl": "another\n", "log/head": "1\n" };
    expect(await afterRestoring(another)).toBe("1\nanother\n");
    expect((await machine(another).restore(file)).text).toContain("To replace it, use --only log");
    expect(await afterRestoring(another, ["log"])).toBe("2\none\ntwo\n");
  });

  test("takes optional data only when asked, drops caches, and says what it left out", async () => {
    const [old, file] = [machine(NOTES), newFile()];
    old.write({
      ".agent/diary/day.md": "day",
      ".agent/diary/index/old": "x",
      ".agent/drafts/plan.md": "plan",
    });
    symlinkSync("plan.md", old.path(".agent/drafts/link"));
    const { text } = await old.backup(newFile());
    expect(text).toContain("diary: it needs --include diary");
    expect(text).toContain("link: it is a link");
    await expectFailure(old.backup(file, { include: ["dairy"] }), "invalid_input");

    await old.backup(file, { include: ["diary"] });
    const fresh = machine();
    fresh.write({ ".agent/diary/index/stale": "x" });
    await fresh.restore(file, { exclude: ["personal-notes"], yes: true });
    expect(readdirSync(fresh.path(".agent/diary"))).toEqual([".gitignore", "day.md"]);
    expect(fresh.git("status", "--porcelain", "-uall")).toBe("?? .agent/drafts/plan.md\n");
    expect(snapshot(fresh.home.root)).toEqual({});
  });
});

describe("the session store", () => {
  const WRITER = `
    import { openSessionMemory } from ${JSON.stringify(new URL("../../session-memory/dist/index.js", import.meta.url))};
    const memory = await openSessionMemory();
    for (let pair = 0; ; pair++) {
      await memory.recordMany(["a", "b"].map((half) => ({ session: "s", text: pair + half })));
      console.log(pair);
      await new Promise((resolve) => setTimeout(resolve, 2));
    }`;

  test(
    "is copied whole while another process writes, and replaced only once that one has gone",
    { tags: "slow" },
    async () => {
      const [here, file] = [machine(), newFile()];
      const { child, result } = start([process.execPath, "--input-type=module", "-e", WRITER], here.root, {});
      onTestFinished(() => void child.kill());
      while (!existsSync(here.path(STORE)) || statSync(here.path(STORE)).size < 300_000)
        await new Promise((resolve) => setTimeout(resolve, 20));

      const amk = (...args: string[]) => runAmk(here.root, args);
      expect(await amk("backup", file)).toMatchObject({ status: 0, stderr: "" });
      await expectFailure(here.restore(file, { yes: true }), "store_busy");
      const closed = once(child, "close");
      child.kill("SIGKILL");
      await closed;
      const acknowledged = 2 * (await result).stdout.trim().split("\n").length;

      const { data } = await here.restore(file, { yes: true });
      const restored = await factsIn(here.path(STORE));
      expect(restored.length).toBeGreaterThan(0);
      expect(restored).toEqual(
        Array.from({ length: restored.length / 2 }, (_, at) => [`${at}a`, `${at}b`]).flat(),
      );
      const replaced = await factsIn(here.path(`${data.setAside[0]}/session-store/sessions.db`));
      expect(replaced.length).toBeGreaterThanOrEqual(acknowledged);
      expect(here.git("status", "--porcelain")).toBe("");
    },
  );

  test.each([
    ["overwritten", { [STORE]: "garbage".repeat(999) }],
    ["emptied", { [STORE]: "", [`${STORE}-wal`]: "what is left" }],
  ])("that was %s cannot be backed up, but can be restored", async (_, files) => {
    const [old, here, file] = [machine(), machine(), newFile()];
    await remember(old.root, "a fact");
    await old.backup(file);
    here.write(files);
    await expectFailure(here.backup(newFile()), "store_damaged");

    const { data } = await here.restore(file, { yes: true });
    for (const [path, content] of Object.entries(files))
      expect(here.read(path.replace(dirname(STORE), `${data.setAside[0]}/session-store`))).toBe(content);
    expect(await factsIn(here.path(STORE))).toEqual(["a fact"]);
  });

  test("is refused when git tracks it", async () => {
    const here = machine();
    here.write({ ".agent/memory/session/sessions.db": "someone else's" });
    here.commit();
    await expectFailure(here.backup(newFile()), "store_tracked");
  });
});

describe("verifying", () => {
  test("names every missing, extra and altered file, and a restore then changes nothing", async () => {
    const file = await backupOf();
    const here = machine();
    expect(
      (
        await here.backup(
          repacked(file, () => {}),
          { verify: true },
        )
      ).ok,
    ).toBe(true);

    const bad = repacked(file, (folder) => {
      folder.write({ "personal-notes/a.md": "fir5t", "personal-notes/z.md": "" });
      folder.remove("personal-notes/empty.md");
    });
    const { ok, data } = await here.backup(bad, { verify: true });
    expect([ok, ...data.problems.map(({ problem, path }) => `${problem} ${path}`)]).toEqual([
      false,
      "altered personal-notes/a.md",
      "missing personal-notes/empty.md",
      "extra personal-notes/z.md",
    ]);
    await expectFailure(here.restore(bad, { yes: true }), "backup_damaged");
    expect(snapshot(here.home.root)).toEqual({});
  });

  test.each(["plain", "encrypted"])(
    "fails wherever an archive is cut short, altered or added to: %s",
    async (kind) => {
      const keys = scratchFolder({ key: await generateIdentity() });
      const key = kind === "plain" ? undefined : [keys.path("key")];
      const whole = readFileSync(await backupOf(NOTES, { recipient: key }));
      const [here, file] = [machine(), newFile()];
      const places = [2, 20, 100, 200, 300, whole.length - 9, whole.length - 1];
      const variants = places.flatMap((at) => [
        whole.subarray(0, at),
        whole.with(Math.max(at, 12), ~whole[Math.max(at, 12)]),
      ]);

      for (const bytes of [...variants, Buffer.concat([whole, whole])]) {
        writeFileSync(file, bytes);
        await expect(here.restore(file, { identity: key, yes: true })).rejects.toMatchObject({
          code: expect.stringMatching(/^(backup_damaged|not_a_backup|wrong_key)$/),
        });
      }
      expect(snapshot(here.home.root)).toEqual({});
    },
  );

  test("takes a second entry of one name, a link and a climbing entry for extra", async () => {
    const folder = scratchFolder({
      "outside.md": "",
      "in/amk.tar": gunzipSync(readFileSync(await backupOf())),
    });
    folder.write({ "in/personal-notes/a.md": "first" });
    symlinkSync("/", folder.path("in/personal-notes/link"));
    const added = ["personal-notes/a.md", "personal-notes/link", "../outside.md"];
    execFileSync("tar", ["-rPf", "amk.tar", ...added], { cwd: folder.path("in"), env: TAR_ENV });
    folder.write({ "amk.tar.gz": gzipSync(readFileSync(folder.path("in/amk.tar"))) });

    const { data } = await machine().backup(folder.path("amk.tar.gz"), { verify: true });
    expect(data.problems.map(({ path, problem }) => `${problem} ${path}`).sort()).toEqual(
      added.map((path) => `extra ${path}`).sort(),
    );
  });

  test.each([
    [{ path: "empty.md/a.md" }, "both a file and a folder"],
    [{ path: "empty.md" }, "lists a file twice"],
    [{ path: "a/".repeat(9_999) + "a" }, "longer than any path"],
    [{ bytes: 2 ** 40 }, "altered"],
  ])("refuses a manifest that no backup could have: %#", async (fields, message) => {
    const bad = repacked(await backupOf(), (_, manifest) =>
      Object.assign(manifest.items[0].files[0], fields),
    );
    await expect(machine().restore(bad, { yes: true })).rejects.toThrow(message);
  });

  test("refuses a newer format, and what is no backup", async () => {
    const [here, file] = [machine(), await backupOf()];
    await expectFailure(
      here.restore(repacked(file, (_, manifest) => (manifest.version = 2))),
      "newer_format",
    );
    await expectFailure(
      here.restore(repacked(file, (folder) => folder.remove("manifest.json"))),
      "not_a_backup",
    );
    await expectFailure(here.restore(here.path(".git/HEAD")), "not_a_backup");
    await expectFailure(here.restore(newFile()), "file_not_found");
  });
});

describe("a restore stays inside amk's folders", () => {
  test("whatever paths the manifest gives", async () => {
    const [here, file] = [machine(), await backupOf()];
    for (const path of ["../a.md", "/a.md", "x/../../a.md", ".git/config"]) {
      const bad = repacked(file, (_, manifest) => (manifest.items[0].files[0].path = path));
      await expect(here.restore(bad, { yes: true })).rejects.toThrow("outside its folder");
    }
  });

  test.each(["session-store", "unheard-of"])(
    "when the archive gives %s files that it does not keep",
    async (name) => {
      const here = machine();
      const file = repacked(await backupOf({ "notes/a.md": "first" }), (folder, manifest) => {
        folder.remove("personal-notes");
        folder.write({ [`${name}/a.md`]: "first" });
        manifest.items[0].name = name;
      });
      expect((await here.restore(file, { yes: true })).data).toMatchObject({ done: false, leftOut: [{}] });
    },
  );

  test("when a link lies in the way, unless it is the user's own folder", async () => {
    const [here, elsewhere, file] = [
      machine(),
      scratchFolder(),
      await backupOf({ "notes/sub/a.md": "first" }),
    ];
    const synced = scratchFolder();
    symlinkSync(synced.root, here.home.path("notes"));
    symlinkSync(elsewhere.root, synced.path("sub"));
    await expectFailure(here.restore(file, { yes: true }), "link_refused");
    expect(snapshot(elsewhere.root)).toEqual({});

    synced.remove("sub");
    await here.restore(file, { yes: true });
    expect(synced.read("sub/a.md")).toBe("first");
  });

  test("and names a file or a folder that lies in the way, before it changes anything", async () => {
    const file = await backupOf({ "notes/sub/a.md": "first" });
    for (const path of ["notes/sub", "notes/sub/a.md/inner"])
      await expectFailure(machine({ [path]: "mine" }).restore(file), "restore_blocked");
  });

  test("and undoes its first changes when a later one fails", async () => {
    const [old, here, file] = [machine(NOTES), machine({ "notes/a.md": "mine" }), newFile()];
    old.write({ ".agent/drafts/plan.md": "theirs" });
    await old.backup(file);
    here.write({ ".agent/drafts/plan.md": "mine", ".git/amk/other": "" });
    symlinkSync(scratchFolder().root, here.path(".git/amk/replaced"), "junction");

    await expect(here.restore(file, { yes: true })).rejects.toThrow("replaced");
    expect([here.home.read("notes/a.md"), here.read(".agent/drafts/plan.md")]).toEqual(["mine", "mine"]);
    expect(existsSync(here.home.path("notes/empty.md"))).toBe(false);
  });
});

describe("encryption", () => {
  test("makes an age file that only its keys open", async () => {
    const [mine, other] = [await generateIdentity(), await generateIdentity()];
    const keys = scratchFolder({ mine: `\ufeff# created: today\r\n${mine}\r\n`, other, typo: `${mine}X` });
    const [here, file] = [machine(), await backupOf(NOTES, { recipient: [await identityToRecipient(mine)] })];
    const decrypter = new Decrypter();
    decrypter.addIdentity(mine);
    expect(gunzipSync(await decrypter.decrypt(readFileSync(file))).includes("personal-notes/a.md")).toBe(
      true,
    );

    await expectFailure(here.restore(file, { yes: true }), "key_required");
    await expectFailure(here.restore(file, { identity: [keys.path("other")], yes: true }), "wrong_key");
    for (const identity of [keys.path("typo"), mine]) {
      await expect(here.restore(file, { identity: [identity] })).rejects.toMatchObject({
        code: "invalid_key",
        message: expect.not.stringContaining(mine),
      });
    }
    expect(snapshot(here.home.root)).toEqual({});
    await here.restore(file, { identity: [keys.path("mine")], yes: true });
    expect(here.home.read("notes/a.md")).toBe("first");
  });

  test("takes a passphrase", async () => {
    const [here, file] = [machine(NOTES), newFile()];
    await expectFailure(here.backup(file, { passphrase: true }), "key_required");
    // Deriving the key is meant to be slow.
    vi.spyOn(Encrypter.prototype, "setPassphrase").mockImplementationOnce(function (passphrase) {
      this.setScryptWorkFactor(2);
      this.setPassphrase(passphrase);
    });
    vi.stubEnv("AMK_BACKUP_PASSPHRASE", "right");
    await here.backup(file, { passphrase: true });
    expect((await here.backup(file, { verify: true })).data).toMatchObject({ encrypted: true, problems: [] });
    vi.stubEnv("AMK_BACKUP_PASSPHRASE", "wrong");
    await expectFailure(here.restore(file), "wrong_key");
  });
});

describe("writing", () => {
  test("refuses to replace a file unasked, or to write nothing, and hides the archive from git", async () => {
    const here = machine(NOTES);
    await here.backup("amk.tar.gz");
    expect(here.warnings).toEqual([expect.stringContaining("info/exclude")]);
    expect(here.git("status", "--porcelain")).toBe("");
    await expectFailure(here.backup("amk.tar.gz"), "file_exists");
    await expectFailure(here.backup(here.home.path("notes/amk.tar.gz")), "invalid_input");
    await expectFailure(machine().backup(newFile()), "nothing_to_back_up");
  });

  test("does not look at what is excluded", async () => {
    const here = machine(NOTES);
    here.write({ ".agent/drafts": "a file in the folder's place" });
    expect((await here.backup(newFile(), { exclude: ["drafts"] })).text).toContain("drafts: it was excluded");
  });

  test("does not start on a restore that the disk cannot hold", async () => {
    const [here, file] = [machine({ "notes/mine.md": "" }), await backupOf()];
    const before = snapshot(here.home.root);
    const statfs = vi.spyOn(fs, "statfsSync").mockReturnValue({ blocks: 100, bavail: 1, bsize: 4 });
    syncBuiltinESMExports();
    onTestFinished(() => {
      statfs.mockRestore();
      syncBuiltinESMExports();
    });
    await expect(here.restore(file, { yes: true })).rejects.toThrow(/needs 11 bytes.* 4 bytes free/);
    expect(snapshot(here.home.root)).toEqual(before);
  });

  // A limit on the size of one process's files stands in for a full disk.
  test.skipIf(process.platform === "win32")(
    "without room changes nothing, and leaves nothing behind",
    async () => {
      const noise = (bytes: number) => randomBytes(bytes).toString("base64");
      const here = machine({
        "notes/a.md": noise(30_000),
        "notes/b.md": noise(30_000),
        "notes/c.md": noise(30_000),
      });
      const [file, scratch] = [newFile(), scratchFolder().path("tmp")];
      mkdirSync(scratch);
      await here.backup(file);
      const withRoomFor = async (kilobytes: number, ...args: string[]) => {
        const limited = [
          "sh",
          "-c",
          `ulimit -f ${2 * kilobytes} && exec "$@"`,
          "sh",
          process.execPath,
          kitEntry,
        ];
        const env = { AMK_HOME: here.home.root, TMPDIR: scratch };
        const { status, stdout } = await start([...limited, ...args, "--json"], here.root, env).result;
        return [status, JSON.parse(stdout).error?.code];
      };
      here.home.write({ "notes/a.md": "edited" });
      here.home.write({ "notes/d.md": noise(30_000) });
      const state = () => [dirname(file), here.home.root, scratch].map((folder) => snapshot(folder));
      const before = state();

      expect(await withRoomFor(42, "backup", file, "--overwrite")).toEqual([1, "disk_full"]);
      expect(await withRoomFor(10, "restore", file, "--yes")).toEqual([1, "disk_full"]);
      expect(state()).toEqual(before);
    },
  );
});

test("a restore brings back what mended a command, but no command that was forgotten since", async () => {
  const [app, file, made] = [machine(), newFile(), newFile("sessions.db")];
  const failure = { command: "npm test", status: 1, output: "Error: connect ECONNREFUSED 127.0.0.1:5432" };
  // By its path, since on Node 20 this process then keeps a store open.
  async function run(path: string, session: string, ...events) {
    const memory = await openSessionMemory({ path });
    const offers = [];
    for (const event of events)
      offers.push(...(await memory.handle({ type: "after-command", session, status: 0, ...event })));
    await memory.close();
    return JSON.stringify(offers);
  }
  const later = ["docker start db", "npm test", "deploy zanzibar"].map((command) => ({ command }));
  await run(made, "s", failure, ...later);
  app.write({ [STORE]: readFileSync(made) });
  for (const args of [
    ["backup", file],
    ["forget", "--text", "zanzibar", "--yes"],
    ["restore", file, "--yes"],
  ])
    expect(await runAmk(app.root, args, { env: { AMK_HOME: app.home.root } })).toMatchObject({ status: 0 });

  expect(readFileSync(app.path(STORE), "latin1")).not.toContain("zanzibar");
  expect(await run(app.path(STORE), "later", failure)).toContain("docker start db");
});
