import { expect, test } from "vitest";
import type { Files } from "../../../test/support/scratch.js";
import { project } from "./project.js";

interface Change {
  moved?: Record<string, string>;
  removed?: string[];
  written?: Files;
  /** Only then does git pair a file that was moved and edited. */
  staged?: boolean;
}

async function danglingAfter(files: Files, { moved = {}, removed = [], written = {}, staged }: Change) {
  const { write, remove, git, data } = await project(files, { graph: true });
  for (const [from, to] of Object.entries(moved)) write({ [to]: files[from] });
  for (const path of [...Object.keys(moved), ...removed]) remove(path);
  write(written);
  if (staged) git("add", "--all");
  const { items } = await data("recap gaps");
  return items
    .filter(({ kind }) => kind.startsWith("dangling"))
    .map(({ path, line, text }) => `${path}:${line} ${text}`);
}

test("a JavaScript import is traced to the very file that it lost", async () => {
  const files = {
    "a/util.js": "export const A = 1;\n",
    "b/util.js": "export const B = 'another text';\n",
    "b/index.js": "export const INDEX = [];\n",
    "b/user.js": 'import { B } from "./util.js";\nimport { INDEX } from ".";\nimport "./generated/util";\n',
    "a/mended.js": 'import { A } from "./util.js";\n',
    "page.js": 'import "./page.css";\n',
    "page.css": "p {}\n",
    "mover.js": 'import "./page.js";\n',
  };
  const moved = { "a/util.js": "a/sums.js", "b/util.js": "b/words.js", "mover.js": "c/mover.js" };
  const written = { "a/mended.js": 'import { A } from "./sums.js";\n' };
  expect(await danglingAfter(files, { moved, written, removed: ["b/index.js", "page.css"] })).toEqual([
    "b/user.js:1 ./util.js led to b/util.js, which is now b/words.js",
    "b/user.js:2 . led to b/index.js, which was removed",
    "c/mover.js:1 ./page.js led to page.js before this file moved",
    "page.js:1 ./page.css led to page.css, which was removed",
  ]);
});

test("a Python module that is gone is told from a dependency", async () => {
  const files = {
    "store.py": "LIMIT = 10\n",
    "app.py": "import os\nfrom store import LIMIT\n",
    "shop/__init__.py": "",
    "shop/requests.py": "PATHS = []\n",
    "shop/client.py": "import requests\n",
  };
  expect(await danglingAfter(files, { removed: ["store.py", "shop/requests.py"] })).toEqual([
    "app.py:2 store led to store.py, which was removed",
  ]);
});

test("a moved Go package or Java class leaves its importers dangling, and a renamed Kotlin file does not", async () => {
  const tax = "public class Tax {}\n";
  const files = {
    "go.mod": "module example.com/m\n",
    "store/db.go": "package store\n",
    "main.go": 'package main\nimport _ "example.com/m/store"\n',
    "x/Tax.java": `package x;\n${tax}`,
    "x/Cart.kt": "package x\nclass Cart\n",
    "y/User.java": "package y;\nimport x.Tax;\nimport x.Cart;\nimport x.*;\nclass User {}\n",
  };
  const moved = { "store/db.go": "lib/store/db.go", "x/Cart.kt": "x/Shop.kt" };
  const written = { "z/Tax.java": `package z;\n${tax}` };
  expect(await danglingAfter(files, { moved, written, removed: ["x/Tax.java"] })).toEqual([
    "main.go:2 example.com/m/store led to store/db.go, which is now lib/store/db.go",
    "y/User.java:2 x.Tax led to x/Tax.java, which was removed",
  ]);
});

test("a renamed method is looked for where its class is known, or anywhere if its name is telling", async () => {
  const store = (get: string, drop: string) =>
    `class Store:\n    def ${get}(self):\n        return 1\n    def ${drop}(self):\n        return []\n`;
  const files = {
    "store.py": store("get", "drop_stale"),
    "user.py": "from store import Store\ndef use():\n    Store().get()\n    Store().get()\n",
    "other.py": "def run(any):\n    any.get()\n    any.drop_stale()\n",
  };
  expect(await danglingAfter(files, { written: { "store.py": store("fetch", "prune") } })).toEqual([
    "user.py:3 may use Store.get, which is now Store.fetch",
    "user.py:4 may use Store.get, which is now Store.fetch",
    "other.py:3 may use Store.drop_stale, which is now Store.prune",
  ]);
});

test("a removed class's methods are not taken for every call of the same name", async () => {
  const files = {
    "util/__init__.py": "",
    "util/conv.py": "class Conv:\n    def to_bytes(self): pass\n    def encode(self): pass\nb62 = Conv()\n",
    "user.py": "from util import conv\nconv.b62.encode()\n",
    "other.py": "def run(count, text):\n    count.to_bytes()\n    text.encode()\n",
  };
  expect(await danglingAfter(files, { removed: ["util/conv.py"] })).toEqual([
    "user.py:1 util.conv led to util/conv.py, which was removed",
    "user.py:2 may use Conv.encode, which was removed from util/conv.py",
  ]);
});

test("a renamed type is not seen in prose, or in a dependency's type of that name", async () => {
  const files = {
    "store.ts": "export class Store {\n  size = 1;\n}\n",
    "user.ts": 'import type { Store } from "./store.js";\nexport const sign = "Store is open";\n',
    "state.ts": 'import type { Store } from "redux";\nexport type State = Store;\n',
  };
  const written = { "store.ts": files["store.ts"].replace("Store", "Shop") };
  expect(await danglingAfter(files, { written })).toEqual(["user.ts:1 may use Store, which is now Shop"]);
});

test("a removed type is not seen in comments, docstrings or templates, though code within them is", async () => {
  const files = {
    "store.ts": "export class Store {}\n",
    "store.py": "class Store: pass\n",
    "store.rs": "pub struct Store;\n",
    "a.ts":
      "let a = 1; // Store\n/*\nStore\n*/\nlet b = `the\nStore is ${a as Store}`;\nlet c = '//' as Store;\n",
    "a.py":
      'def f():\n    """Store it.\n    Store\n    """\n    return 1  # Store\ndef g(s: "Store"): pass\n',
    "a.rs": "fn f<'a>(store: Store, name: &'a str) {}\n",
  };
  expect(await danglingAfter(files, { removed: ["store.ts", "store.py", "store.rs"] })).toEqual([
    "a.py:6 may use Store, which was removed from store.py",
    "a.rs:1 may use Store, which was removed from store.rs",
    "a.ts:6 may use Store, which was removed from store.ts",
    "a.ts:7 may use Store, which was removed from store.ts",
  ]);
});

test("code that gave way to a dependency leaves nothing dangling", async () => {
  const files = {
    "store.ts": "export class Store {}\n",
    "state.ts": 'import {\n  Action,\n  Store,\n} from "redux";\nexport type State = Store;\n',
    "counter.py": "class Counter: pass\n",
    "odd_tools.py": "class Factory: pass\n",
    "config.py": "DEBUG = False\n",
    "app.py": "import config\nfrom odd_tools import Factory\n",
    "tally.py": "import collections\ntally = collections.Counter()\nlost: Counter\n",
  };
  const removed = ["store.ts", "counter.py", "odd_tools.py", "config.py"];
  const written = { "requirements.txt": "odd_tools\n", "package.json": '{"dependencies":{"config":"3"}}' };
  expect(await danglingAfter(files, { removed, written })).toEqual([
    "app.py:1 config led to config.py, which was removed",
    "tally.py:3 may use Counter, which was removed from counter.py",
  ]);
});

test("a dependency's path or a regular expression nearby does not hide a removed type", async () => {
  const files = {
    "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nchrono = "0.4"\n',
    "src/lib.rs": "struct Store;\n",
    "src/app.rs":
      "struct App {\n    at: chrono::NaiveDate,\n    store: Store,\n    other: chrono::Store,\n}\n",
    "models.py": "class Order: pass\n",
    "views.py": "from django.db.models import Q\nimport models\nfirst: models.Order\n",
    "types.ts": "export class Cart {}\n",
    "tick.ts": "const tick = /`/;\nlet cart: Cart;\n",
  };
  const written = { "src/lib.rs": "", "models.py": "", "types.ts": "" };
  expect(await danglingAfter(files, { written })).toEqual([
    "views.py:3 may use Order, which was removed from models.py",
    "src/app.rs:3 may use Store, which was removed from src/lib.rs",
    "tick.ts:2 may use Cart, which was removed from types.ts",
  ]);
});

test("a removed function is looked for among the importers of its package, and through re-exports", async () => {
  const files = {
    "go.mod": "module example.com/m\n",
    "u/keep.go": "package u\nfunc Keep() {}\n",
    "u/load.go": "package u\nfunc Load() {}\n",
    "main.go": 'package main\nimport "example.com/m/u"\nfunc main() { u.Load() }\n',
    "p/__init__.py": "from .f import go\n",
    "p/f.py": "def go(): pass\n",
    "m.py": "import p\np.go()\n",
    "stranger.py": "def run(any):\n    any.go()\n",
    "f.ts": "export function go() {}\n",
    "inner.ts": 'export * from "./f.js";\n',
    "outer.ts": 'export * from "./inner.js";\n',
    "m.ts": 'import * as api from "./outer.js";\napi.go();\n',
  };
  const written = { "p/f.py": "", "f.ts": "export {};\n" };
  expect(await danglingAfter(files, { removed: ["u/load.go"], written })).toEqual([
    "m.ts:2 may use go, which was removed from f.ts",
    "m.py:2 may use go, which was removed from p/f.py",
    "p/__init__.py:1 may use go, which was removed from p/f.py",
    "main.go:3 may use Load, which was removed from u/load.go",
  ]);
});

test("a file that moves into a folder named like a build loses its neighbours", async () => {
  const files = { "src/a.ts": "export const A = 1;\n", "src/b.ts": 'import "./a.js";\n' };
  expect(await danglingAfter(files, { moved: { "src/b.ts": "lib/b.ts" } })).toEqual([
    "lib/b.ts:1 ./a.js led to src/a.ts before this file moved",
  ]);
});

test("a dropped column and a changed tag leave leads, and a global with a removed type's name does not", async () => {
  const feed = 'package shop\ntype Feed struct {\n  Site string `json:"site_url"`\n}\n';
  const files = {
    "db/1.sql": "CREATE TABLE carts (total int);\nCREATE TABLE bills (total int);",
    "feed.go": feed,
    "types.ts": "export class Comment {}\n",
    "app.ts":
      'export const node = new Comment();\nrun("select total from carts");\nrun("select total from bills");\nshow(load().site_url);\n',
  };
  const written = {
    "db/2.sql": "ALTER TABLE carts DROP total;",
    "feed.go": feed.replace("_url", ""),
    "types.ts": "",
  };
  expect((await danglingAfter(files, { written })).sort()).toEqual([
    "app.ts:2 may use carts.total, which was removed from db/2.sql",
    "app.ts:4 may use site_url, which is no longer a name of Feed.Site",
  ]);
});

test("a class that is renamed with its file is not called removed", async () => {
  const source = (name: string) =>
    `package a;\n\npublic class ${name} {\n  private int first = 1;\n  private int second = 2;\n}\n`;
  const files = { "a/Foo.java": source("Foo"), "a/User.java": "package a;\nclass User { Foo foo; }\n" };
  const change = {
    moved: { "a/Foo.java": "a/Baz.java" },
    written: { "a/Baz.java": source("Baz") },
    staged: true,
  };
  expect(await danglingAfter(files, change)).toEqual(["a/User.java:2 may use Foo, which is now Baz"]);
});

test("a source that was not generated from again and a key without a translation are leads", async () => {
  const { write, data } = await project(
    {
      "query.sql": "SELECT 1;\n",
      "db/query.go": "// Code generated by sqlc. DO NOT EDIT.\n// source: query.sql\n\npackage db\n",
      "locales/en.json": '{\n  "cart.title": "Cart"\n}\n',
    },
    { graph: true },
  );
  write({ "query.sql": "SELECT 2;\n", "page.js": 't("cart.title");\nt("cart.total");\n' });
  expect((await data("recap gaps")).items).toMatchObject([
    { kind: "stale-generated", path: "query.sql", text: expect.stringContaining("db/query.go") },
    { kind: "missing-translation", line: 2, text: "cart.total is missing from locales/en.json" },
  ]);
});
