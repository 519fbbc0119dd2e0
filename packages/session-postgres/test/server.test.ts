import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { postgresStore, projectAt } from "@amk/session-postgres";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { postgresUrl as url, testStore } from "../../../test/support/postgres.js";
import { checkout, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { openSessionMemory } from "../../session-memory/dist/index.js";

if (!url) {
  process.stderr.write(
    "Skipped the tests that need PostgreSQL: session memory on a server, its migrations and its dropped connections. " +
      'Run .ci/run, or "node scripts/with-postgres.mjs npm test", or give a server\'s URL in AMK_TEST_POSTGRES.\n',
  );
}

async function open(options) {
  const memory = await openSessionMemory(options);
  onTestFinished(() => memory.close());
  return memory;
}
const texts = async (memory) => (await memory.list()).items.map(({ text }) => text);
const everythingIn = (error) => inspect(error, { depth: 9, showHidden: true });

test.each([
  [{ url: "postgres://db/shop" }, /needs a "project"/],
  [{ project: "shop", url: undefined }, /either a "url" or a "pool"/],
  [{ project: "shop", pool: {} }, /must be a Pool/],
  [{ project: "shop", uri: "postgres://app:hunter2@db/shop" }, /"uri" is not known/],
  [{ project: "shop", url: "mysql://app:hunter2@db/shop" }, /not valid/],
  [{ project: "shop", url: "postgres://app:12/hunter2@db/shop" }, /not valid/],
  [{ project: "shop", url: "postgres://app:a#hunter2@db/shop" }, /not valid/],
  [{ project: "shop", url: "postgres://app:hunter2" }, /not valid/],
])("%j is refused, with no word of the password", (options, message) => {
  expect(() => postgresStore(options)).toThrow(message);
  expect(() => postgresStore(options)).not.toThrow(/hunter2/);
});

test("a store's name has no password, and no two projects have one schema", () => {
  const named = (project) =>
    postgresStore({ url: "postgres://a:p@ss@db:6543/shop?password=hunter2", project }).name;
  expect(named("shop")).toBe("postgres://db:6543/shop (schema amk_shop)");
  const alike = ["a-b", "a_b", "A_b", "a b", "x".repeat(70), "x".repeat(71)];
  expect(new Set(alike.map(named)).size).toBe(alike.length);
});

test("clones of one repository are one project, and namesakes and its other folders are not", async () => {
  const clone = (origin?: string) => {
    const project = scratchRepository({ "web/a.txt": "" });
    if (origin) project.git("remote", "add", "origin", origin);
    return project;
  };
  const project = clone("git@git.example.com:team/shop.git");
  expect(await projectAt(project.root)).toBe("git.example.com/team/shop");
  expect(await projectAt(clone("https://me:token@Git.example.com/team/shop/").root)).toBe(
    "git.example.com/team/shop",
  );
  expect(await projectAt(project.path("web"))).toBe("git.example.com/team/shop#web");
  expect(await projectAt(clone("../shop").root)).not.toBe(await projectAt(clone("../shop").root));
});

/** Stands between amk and the server, and drops the connection once at the statement that `cutAt` names. */
async function flakyLink() {
  const target = new URL(url);
  const link = { url: "", cuts: 0, cutAt: undefined, isDown: false, staysDown: false };
  const server = createServer((near) => {
    if (link.isDown) return void near.destroy();
    const far = connect(Number(target.port), target.hostname);
    let isDeaf = false;
    const cut = () => [near.destroy(), far.destroy(), link.cuts++, (link.isDown = link.staysDown)];
    near.on("data", (bytes) => {
      const { text, when } = link.cutAt ?? {};
      if (text && bytes.includes(text)) {
        link.cutAt = undefined;
        if (when === "sent") return cut();
        isDeaf = true;
      }
      far.write(bytes);
    });
    far.on("data", (bytes) => (isDeaf ? cut() : near.write(bytes)));
    near.on("error", () => {}).on("close", () => far.destroy());
    far.on("error", () => {}).on("close", () => near.destroy());
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  link.url = Object.assign(new URL(url), { host: `127.0.0.1:${server.address().port}` }).href;
  return link;
}

describe.skipIf(!url)("on a server", () => {
  test("projects see nothing of one another, and the program's own pool comes back as it was", async () => {
    const pool = new pg.Pool({ connectionString: url, max: 1 });
    onTestFinished(() => pool.end());
    const searchPath = async () => (await pool.query("SHOW search_path")).rows;
    const before = await searchPath();
    const [shop, blog] = await Promise.all(
      [1, 2].map(() => open({ store: postgresStore({ pool, project: randomUUID() }) })),
    );
    await shop.remember("only the shop's");
    expect([await texts(shop), await texts(blog)]).toEqual([["only the shop's"], []]);
    expect(await shop.get("no\0such")).toBeUndefined();
    // As behind a pooler that hands out another connection for each transaction.
    await pool.query("DEALLOCATE ALL");
    expect(await texts(shop)).toEqual(["only the shop's"]);
    await Promise.all([shop.close(), blog.close()]);
    expect(await searchPath()).toEqual(before);
  });

  test("a write is stored once wherever its connection drops, and says so if it cannot tell", async () => {
    const link = await flakyLink();
    const project = randomUUID();
    const memory = await open({ store: postgresStore({ url: link.url, project }) });
    await memory.stats();
    const cuts = [
      { text: "INSERT INTO entries", when: "answered" },
      { text: "COMMIT\0", when: "sent" },
      { text: "COMMIT\0", when: "answered" },
    ];
    const ids = [];
    for (link.cutAt of cuts) ids.push((await memory.record({ session: "s", text: "the same words" })).id);
    expect(link.cuts).toBe(3);
    expect((await memory.list()).items.map(({ id }) => id)).toEqual(ids);

    const hasty = await open({ store: postgresStore({ url: link.url, project, timeoutMs: 1_500 }) });
    Object.assign(link, { cutAt: cuts[2], staysDown: true });
    await expect(hasty.record({ session: "s", text: "unsure" })).rejects.toMatchObject({
      code: "write_unconfirmed",
    });
    link.isDown = false;
    expect((await hasty.list()).total).toBe(4);
  });

  test("replicas that start at once migrate once, an older one goes on while it can, and is then refused", async () => {
    const project = randomUUID();
    const migrations = [
      { sql: "CREATE TABLE notes (text text)" },
      { sql: "ALTER TABLE notes ADD COLUMN more text", isCompatible: true },
      { sql: "ALTER TABLE notes RENAME TO memos" },
    ];
    function replica(version: number) {
      const connection = testStore(project).open(migrations.slice(0, version));
      onTestFinished(() => connection.close());
      return (sql = "INSERT INTO notes VALUES ('a')") =>
        connection.transaction({ locks: [randomUUID()] }, (transaction) => transaction.query(sql, []));
    }
    const old = replica(1);
    await Promise.all([old(), replica(1)(), replica(2)(), replica(2)(), old()]);
    await old();
    expect((await replica(3)("SELECT count(*) FROM memos")).rows).toEqual([{ count: 6 }]);
    await expect(old()).rejects.toMatchObject({ code: "newer_format" });
  });

  test("a wrong password is reported, and is nowhere in the error or the store", async () => {
    const store = postgresStore({
      url: Object.assign(new URL(url), { password: "hunter2", username: "nobody" }).href,
      project: "shop",
    });
    const error = await (await open({ store })).recall("words").catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "store_unreachable" });
    expect(everythingIn([error, store])).not.toContain("hunter2");
  });

  test("export and import carry memory to a server and back", async () => {
    const folder = scratchFolder();
    const exported = async (memory) => {
      const lines = [];
      for await (const line of memory.export()) lines.push(line);
      folder.write({ "export.jsonl": lines.join("\n") });
      return lines;
    };
    const file = await open({ path: folder.path("a.db") });
    await file.remember("Lives in Oslo", { key: "city", metadata: { from: "form\0" }, expires: "30d" });
    await file.remember("Lives in Bergen", { key: "city", tags: ["home"] });
    await file.handle({ type: "after-command", session: "s", command: "npm test", status: 0 });
    const original = await exported(file);
    for (const place of [{ store: testStore(randomUUID()) }, { path: folder.path("b.db") }]) {
      const memory = await open(place);
      expect(await memory.import({ paths: [folder.path("export.jsonl")] })).toMatchObject({ added: 3 });
      expect(await exported(memory)).toEqual(original);
    }
  });

  test("the command line and its hooks use the server that the environment names", async () => {
    const [project, other] = [scratchRepository(), scratchRepository()];
    const env = { AMK_SESSION_POSTGRES_URL: url };
    const entry = join(checkout, "packages/cli/dist/amk.js");
    const amk = (cwd, args) => runAmk(cwd, args, { env, entry });
    const prompt = {
      hook_event_name: "UserPromptSubmit",
      session_id: "s",
      prompt: "Move the walrus to Oslo",
    };
    execFileSync(process.execPath, [entry, "hook", "claude-code"], {
      cwd: project.root,
      env: { ...process.env, ...env },
      input: JSON.stringify(prompt),
    });
    expect((await amk(other.root, ["recall", "walrus"])).stdout).not.toContain("Oslo");

    const forgotten = await amk(project.root, ["forget", "--text", "walrus", "--yes"]);
    expect(forgotten).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Forgot 1 entry[^]*PostgreSQL keeps/),
    });
    expect(existsSync(project.path(".git/amk/session/sessions.db"))).toBe(false);
  });
});
