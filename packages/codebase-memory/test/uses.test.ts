import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { project, repository, sources } from "./support/project.js";

const places = ({ items }) => items.map(({ path, line, role }) => `${path}:${line} ${role}`);
const spelled = ({ items }) =>
  items.map(({ path, line, spelling, context }) => `${path}:${line} ${spelling} ${context}`);

const FEEDS = sources({
  "go.mod": "module example.com/feeds",
  "model/feed.go": `
    package model

    type Feed struct {
    	// SiteURL is where the feed is from.
    	SiteURL string \`json:"home_page"\`
    	Title   string \`json:"title"\`
    }

    type Icon struct {
    	SiteURL string \`json:"site_url"\`
    }`,
  "store/feed.go": `
    package store

    import "example.com/feeds/model"

    func Save(feed *model.Feed, icon model.Icon) string {
    	feed.SiteURL = icon.SiteURL
    	SiteURL := "UPDATE feeds SET site_url = $1, title = $2"
    	println("The title is saved", load().SiteURL)
    	return SiteURL + feed.SiteURL
    }`,
  "store/feed_test.go": `
    package store

    import "example.com/feeds/model"

    func TestSave() { Save(&model.Feed{SiteURL: "x"}, model.Icon{}) }`,
  "web/feed.html": `<a href="{{ .SiteURL }}" data-site-url-list="">A title</a>`,
  "web/feed.js": `export const link = (feed) => feed.home_page + feed.title;`,
  "README.md": "Set SiteURL first.",
});

describe("a field", () => {
  test("has its uses in three tiers, with its other spellings and without its namesakes", async () => {
    const { memory, text } = await commandsOn(FEEDS);
    const found = await memory.uses("Feed.SiteURL");
    expect(places(found)).toEqual([
      "store/feed.go:6 write",
      "store/feed.go:9 read",
      "store/feed_test.go:5 write",
    ]);
    expect(found.items[0]).toMatchObject({ column: 7, from: "Save", test: false });
    expect(places(found.possible)).toEqual(["store/feed.go:8 read"]);
    expect(spelled(found.mentions)).toEqual([
      "web/feed.js:1 home_page code",
      "web/feed.html:1 SiteURL file",
      "store/feed.go:7 site_url string",
      "README.md:1 SiteURL prose",
    ]);
    expect(found).toMatchObject({ namesakes: 1, lowerBound: true });
    expect(await text("uses", { target: "Feed.SiteURL" })).toMatchInlineSnapshot(`
      "model/feed.go:5  property Feed.SiteURL: at least 3 uses
      Certain: 3 (write, unless marked)
        store/feed.go:6,9 Save (read 9)
       in tests:
        store/feed_test.go:5 TestSave
      Possible: 1 (read)
        store/feed.go:8 Save
      Mentions: 4
        web/feed.js:1 home_page
        web/feed.html:1  <a href="{{ .SiteURL }}" data-site-url-list="">A title</a>
        store/feed.go:7 site_url  SiteURL := "UPDATE feeds SET site_url = $1, title = $2"
        README.md:1
      Left out: 1 line of namesakes"
    `);

    expect(spelled((await memory.uses("Feed.Title")).mentions)).toEqual([
      "web/feed.js:1 title code",
      "store/feed.go:7 title string",
    ]);

    const writes = await memory.uses("Feed.SiteURL", { role: "write" });
    expect([writes.total, writes.possible.total, writes.mentions.total, writes.lowerBound]).toEqual([
      2,
      0,
      0,
      true,
    ]);
    expect((await memory.uses("SiteURL", { text: true })).namesakes).toBe(0);
    await expect(memory.uses("Feed.SiteURL", { role: "set" })).rejects.toMatchObject({
      code: "invalid_input",
    });
    await expect(memory.uses("two\nlines")).rejects.toMatchObject({ code: "invalid_input" });
  });

  test("is found in a query that joins names with two underscores", async () => {
    const { memory } = await project({
      "models.py": "class Book:\n    page_count = 0\n",
      "views.py":
        "def long(books):\n    return books.filter(page_count__gt=9).order_by('shelf__page_count')\n",
    });
    const { mentions, possible } = await memory.uses("Book.page_count");
    expect([...possible.items, ...mentions.items].map(({ column }) => column)).toEqual([25, 60]);
  });
});

test("any text is found in any file, however it is saved, and secrets stay hidden", async () => {
  const { memory, text, write, remove } = await commandsOn({
    "app.js": `const key = process.env.PAY_KEY;\nthrow new Error("ledger is frozen until audit");\nt("cart.total.label");`,
    Dockerfile: "ENV PAY_KEY=sk_live_4eC39HqLyjWDarjtT1zdp7dc\r\n",
    "deploy.ps1.template": Buffer.from("\ufeff\r\n$env:PAY_KEY", "utf16le"),
    "notes.ini": Buffer.from("caf\xe9 = PAY_KEY", "latin1"),
    ".env": "PAY_KEY=hidden",
    ".gitignore": "ignored.yml",
    "ignored.yml": "PAY_KEY: 1",
    "other.yml": "PAY_KEYS: 1\ntotal:\n  label: other",
    "en.json": `{\n  "cart": {\n    "total": {\n      "label": "合計金額です"\n    }\n  }\n}`,
  });
  const where = async (target: string) => {
    const { items, possible, mentions } = await memory.uses(target);
    return [...items, ...possible.items, ...mentions.items].map(
      ({ path, line, column }) => `${path}:${line}:${column}`,
    );
  };

  expect(await where("PAY_KEY")).toEqual([
    "app.js:1:25",
    "Dockerfile:1:5",
    "deploy.ps1.template:2:6",
    "notes.ini:1:8",
  ]);
  const answer = await text("uses", { target: "PAY_KEY" });
  expect(answer).toContain("ENV PAY_KEY=[REDACTED");
  expect(answer).toContain("1 secret file, such as .env, stayed unopened");
  expect(await where("ledger is frozen")).toEqual(["app.js:2:18"]);
  expect(await where("dger is fro")).toEqual(["app.js:2:20"]);
  expect(await where("cart.total.label")).toEqual(["app.js:3:4", "en.json:4:8"]);
  expect(await where("金額")).toEqual(["en.json:4:19"]);
  expect(await where("a.*(b")).toEqual([]);
  expect(await where("../../x#y")).toEqual([]);

  write({ "other.yml": "PAY_KEY: 2", "new.toml": "PAY_KEY = 3" });
  remove("Dockerfile");
  expect(await where("PAY_KEY")).toEqual([
    "app.js:1:25",
    "deploy.ps1.template:2:6",
    "new.toml:1:1",
    "notes.ini:1:8",
    "other.yml:1:1",
  ]);

  await memory.close();
  const index = readFileSync(`${memory.root}/.agent/memory/graph/index.db`, "latin1");
  expect(index).not.toMatch(/4eC39Hq|frozen until/);
});

test("an excerpt hides a secret whose name is far away, and shows the right part of a long line", async () => {
  const body = `${"MIIEow1BAAKCAQEA".repeat(4)}\n`.repeat(5);
  const { memory } = await commandsOn({
    "a.yml": "api_key: >\n  Aq7vLm4ZtA1\n  Bq7vLm4ZtA2\n  Cq7vLm4ZtA3\n  Dq7vLm4ZtA4\nimages:\n  - redis7",
    "b.py": `A = """-----BEGIN RSA PRIVATE KEY-----\n${body}ab+c/tail/QQ==\n-----END RSA PRIVATE KEY-----"""`,
    "c.py": `TOKEN = """\nAq7vLm4ZtA1\nBq7vLm4ZtA2\nCq7vLm4ZtA3\nEq7vLm4ZtA5\n"""`,
    "d.txt": `password = "${"Lq7vLm4Zt".repeat(3)}"${" ".repeat(1980)}far`,
    "f.py": `ROWS = '${"common, ".repeat(5_000)}'\n${"y = 1\n".repeat(3_000)}`,
    "e.txt": `needles ${"x ".repeat(200)}needle end`,
  });
  const textOf = async (target: string) => (await memory.uses(target)).mentions.items[0].text;
  for (const part of ["Dq7vLm4ZtA4", "tail", "Eq7vLm4ZtA5"]) expect(await textOf(part)).toBe("[REDACTED]");
  expect(await textOf("redis7")).toBe("- redis7");
  expect(await textOf("far")).toBe(`password = "[REDACTED]" far`);
  expect(await textOf("needle")).toMatch(/x needle end$/);
  expect((await memory.uses("common")).mentions.total).toBe(5_000);
});

test("a dependency's symbol has its package, its version and its uses", async () => {
  const { memory, text } = await commandsOn(
    sources({
      "package.json": `{ "dependencies": { "lodash": "^4.0.0", "@tanstack/react-query": "^5.1.0" } }`,
      "package-lock.json": `{ "packages": { "node_modules/lodash": {\n "version": "4.17.21" } } }`,
      "own.ts": `export function debounce() {}\ndebounce();`,
      "app.ts": `
        import { debounce as later, chunk } from "lodash";
        import { useQuery } from "@tanstack/react-query/build";
        later(); chunk(); useQuery();`,
      "requirements.txt": "PyYAML==6.0.2\nrequests>=2.31 # pinned loosely",
      "job.py": "import yaml, requests, os\nyaml.safe_load(requests.post(os.path.abspath('.')))",
      "go.mod": "module example.com/a\n\nrequire github.com/gorilla/mux v1.8.1\n",
      "main.go": `package main\nimport "github.com/gorilla/mux"\nfunc main() { mux.NewRouter() }`,
      "Cargo.toml": `[package]\nname = "a"\n[dependencies]\nserde-json = { version = "1.0" }`,
      "src/lib.rs": "use serde_json::from_str;\nfn read() { from_str(); }",
      "pom.xml": `<dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>2.11.0</version></dependency>`,
      "A.java": "import com.google.gson.GsonBuilder;\nclass A { Object a = new GsonBuilder(); }",
    }),
  );
  const homeOf = async (name: string) =>
    (await memory.def(name)).dependencies
      .map((each) => `${each.package} ${each.version} ${each.certain}`)
      .join();
  expect(await homeOf("chunk")).toBe("lodash 4.17.21 true");
  expect(await homeOf("lodash#debounce")).toBe("lodash 4.17.21 true");
  expect(await homeOf("useQuery")).toBe("@tanstack/react-query ^5.1.0 true");
  expect(await homeOf("requests.post")).toBe("requests >=2.31 true");
  expect(await homeOf("safe_load")).toBe("pyyaml 6.0.2 false");
  expect(await homeOf("mux.NewRouter")).toBe("github.com/gorilla/mux v1.8.1 true");
  expect(await homeOf("from_str")).toBe("serde-json 1.0 true");
  expect(await homeOf("GsonBuilder")).toBe("com.google.code.gson:gson 2.11.0 false");
  expect(await text("def", { symbol: "chunk" })).toBe(
    "chunk is in the package lodash 4.17.21 (package.json). It comes from lodash in 1 file, first at app.ts:1.",
  );
  expect(await text("def", { symbol: "abspath" })).toContain(
    "in no package that a manifest lists. It comes from os",
  );

  const theirs = await memory.uses("lodash#debounce");
  expect([places(theirs), theirs.possible.total, theirs.namesakes]).toEqual([
    ["app.ts:1 import", "app.ts:3 call"],
    0,
    2,
  ]);
  expect(places(await memory.uses("os.path.abspath"))).toEqual(["job.py:2 call"]);
  expect(await memory.uses("debounce")).toMatchObject({ total: 1, namesakes: 1, lowerBound: false });
});

test("a sparse checkout makes every answer a lower bound", async () => {
  const { memory, git } = await repository({
    "lib/tax.py": "def tax(): ...",
    "shop/pay.py": "from lib.tax import tax\ndef pay(): tax()",
  });
  git("sparse-checkout", "set", "lib");
  const why = ["shop/pay.py is outside this sparse checkout"];
  for (const answer of [
    await memory.uses("tax"),
    await memory.callers("tax"),
    await memory.callers("pay"),
    await memory.impact("lib/tax.py"),
    await memory.importers("lib/tax.py"),
  ])
    expect(answer).toMatchObject({ total: 0, lowerBound: true, limits: expect.arrayContaining(why) });
  expect((await memory.def("pay")).limits).toEqual(why);
  expect((await memory.orphans({ exported: true })).limits).toContain(why[0]);
});
