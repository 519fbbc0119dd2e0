import { expect, test } from "vitest";
import { project, repository, sources } from "./support/project.js";

/** For each symbol, its test files. A possible one ends in a question mark. */
async function expectTests(files: Record<string, string>, expected: Record<string, string[]>) {
  const { memory } = await project(sources(files));
  const found = {};
  for (const name of Object.keys(expected)) {
    const { tests } = await memory.impact(name);
    found[name] = tests.items.map(({ path, certain }) => path + (certain ? "" : "?")).sort();
  }
  expect(found).toEqual(expected);
}

const ROUTER = {
  "go.mod": "module r\n",
  "r.go": `
    package r
    import "net/http"
    func Save() int { return 1 }
    func List() int { return 1 }
    func Ping() int { return 1 }
    func Count() int { return 1 }
    func create(w http.ResponseWriter, q *http.Request) { Save() }
    func list(w http.ResponseWriter, q *http.Request) { List() }
    func NewHandler() http.Handler {
      m := http.NewServeMux()
      m.HandleFunc("POST /feeds", create)
      m.HandleFunc("GET /feeds", list)
      m.HandleFunc("GET /ping", func(w http.ResponseWriter, q *http.Request) {
        Ping()
      })
      m.HandleFunc("GET /count", func(w http.ResponseWriter, q *http.Request) { Count() })
      return m
    }`,
  "build_test.go": `
    package r
    import "testing"
    func TestBuilds(t *testing.T) { NewHandler() }`,
  "list_test.go": `
    package r
    import ("testing"; "net/http/httptest")
    func TestList(t *testing.T) {
      NewHandler().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/feeds", nil))
      NewHandler().ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("GET", "/count", nil))
    }`,
  "util/util_test.go": `
    package util
    import ("testing"; "net/http/httptest")
    func TestHeader(t *testing.T) { httptest.NewRequest("GET", "/feeds", nil) }`,
};

test("a test runs the handlers of the routes that it requests, and not those that it only registers", () =>
  expectTests(ROUTER, {
    Save: [],
    Ping: [],
    List: ["list_test.go"],
    Count: ["list_test.go"],
    NewHandler: ["build_test.go", "list_test.go"],
  }));

test("changed, impact, a brief and a recap agree on what is tested", async () => {
  const files = sources({
    ...ROUTER,
    "lib/cart.py": "def tax(): return 1\n",
    "Tests/checks.py": "from lib.cart import tax\ndef check_tax(): assert tax() == 2\n",
  });
  const { memory, write } = await repository(files);
  const edits = Object.fromEntries(
    ["r.go", "lib/cart.py"].map((path) => [path, files[path].replaceAll("return 1", "return 2")]),
  );
  write(edits);
  const diffs = Object.entries(edits).map(([path, after]) => ({
    path,
    status: "modified",
    before: files[path],
    after,
  }));
  const [changed, recap] = [await memory.changed(), await memory.codeGraph.changes(diffs)];

  const paths = (places) => places.map(({ path }) => path);
  for (const [name, tests] of Object.entries({
    Save: [],
    List: ["list_test.go"],
    tax: ["Tests/checks.py"],
  })) {
    const isIt = (symbol) => symbol.name === name;
    const [{ details }] = await memory.brief(`Mend \`${name}\``);
    expect({
      changed: paths(changed.items.find(isIt).tests.items),
      recap: paths(recap.symbols.find(isIt).tests),
      impact: paths((await memory.impact(name)).tests.items),
      brief: details.find((line) => line.startsWith("tests:"))?.match(/\S+(?=:\d)/g) ?? [],
    }).toEqual({ changed: tests, recap: tests, impact: tests, brief: tests });
  }
  expect(changed.withoutCommand.items).toEqual(["Tests/checks.py"]);
});

test("Go: a test runs the initializers of what it imports, and nothing that it does not import", () =>
  expectTests(
    {
      "go.mod": "module m\n",
      "base/base.go": `
        package base
        type Store interface { Flush() }
        var name = load()
        var lazy = func() int { return later() }
        func load() int { return 1 }
        func later() int { return 1 }
        func boot() {}
        func init() { boot() }
        func Close(s Store) { s.Flush() }`,
      "base/base_test.go": 'package base\nimport "testing"\nfunc TestClose(t *testing.T) { Close(nil) }',
      "disk/disk.go": 'package disk\nimport _ "m/base"\ntype Disk struct{}\nfunc (Disk) Flush() {}',
      "disk/disk_test.go": "package disk\n",
      "other/other_test.go": "package other\n",
    },
    {
      boot: ["base/base_test.go", "disk/disk_test.go"],
      load: ["base/base_test.go", "disk/disk_test.go"],
      later: [],
      "Disk.Flush": [],
    },
  ));

test("Python: fixtures, base classes and named routes lead to tests, and mocks stop the way", () =>
  expectTests(
    {
      "shop/core.py": `
        def seed(): ...
        def reset(): ...
        def wire(): ...
        def charge(): wire()
        def shared(): ...
        def listed(): ...
        def pay(): charge()
        class Order:
            def settle_up(self): ...
        def close(order): order.settle_up()`,
      "shop/views.py": "from shop.core import listed\ndef orders(request): listed()\n",
      "shop/urls.py":
        'from django.urls import path\nfrom shop import views\nurlpatterns = [path("orders/", views.orders, name="order-list")]\n',
      "tests/conftest.py": `
        import pytest
        from shop.core import seed
        @pytest.fixture
        def db(): seed()
        @pytest.fixture(name="user")
        def make_user(db): ...`,
      "tests/api/conftest.py":
        "import pytest\nfrom shop.core import reset\n@pytest.fixture(autouse=True)\ndef clean(): reset()\n",
      "tests/api/test_list.py":
        'def test_list(client): client.get(reverse(NAME or "x"))\ndef test_b(client): client.get(f(reverse("order-list")))\n',
      "tests/test_user.py": "def test_user(\n    user,\n): ...\n",
      "tests/test_close.py": "from shop.core import close\ndef test_close(x):\n    db = 1\n    close(db)\n",
      "tests/test_pay.py": "from shop.core import pay\ndef test_pay(): pay()\n",
      "tests/test_mocked.py": `
        from shop.core import pay
        def test_pay(mocker):
            mocker.patch("shop.core.charge")
            pay()`,
      "tests/base.py": "from shop.core import shared\nclass Base:\n    def setUp(self): shared()\n",
      "tests/test_child.py": "from tests.base import Base\nclass TestChild(Base): ...\n",
    },
    {
      seed: ["tests/test_user.py"],
      reset: ["tests/api/test_list.py?"],
      wire: ["tests/test_pay.py"],
      pay: ["tests/test_mocked.py", "tests/test_pay.py"],
      shared: ["tests/test_child.py?"],
      listed: ["tests/api/test_list.py?"],
      settle_up: ["tests/test_close.py?"],
    },
  ));

test("TypeScript: a mocked module does not run, and a client's test does not run the server", () =>
  expectTests(
    {
      "mail.ts": "export function send() {}",
      "pay.ts": 'import { send } from "./mail";\nexport function pay() { send(); }',
      "pay.test.ts": 'import { pay } from "./pay";\ntest("a", () => pay());',
      "mocked.test.ts": 'import { pay } from "./pay";\nvi.mock("./mail");\ntest("a", () => pay());',
      "partly.test.ts":
        'import { pay } from "./pay";\nvi.mock("./mail", { spy: true });\ntest("a", () => pay());',
      "server.ts": `
        import express from "express";
        export function load() {}
        export const app = express();
        app.get("/api/cart", (request, response) => {
          load();
        });`,
      "starts.test.ts": 'import { app } from "./server";\ntest("a", () => app);',
      "server.test.ts":
        'import request from "supertest";\nimport { app } from "./server";\ntest("a", () => request(app).get("/api/cart"));',
      "client.ts": 'export function getCart() { return fetch("/api/cart"); }',
      "client.test.ts": 'import { getCart } from "./client";\ntest("a", () => getCart());',
      "e2e/cart.test.ts": 'import { getCart } from "../client";\ntest("a", () => getCart());',
    },
    { send: ["partly.test.ts", "pay.test.ts"], load: ["e2e/cart.test.ts", "server.test.ts"] },
  ));

test("Python: a test runs the hooks of its requests, its base's setUp, and what its imports define", () =>
  expectTests(
    {
      "config.py": "def flag(): ...\nclass Config:\n    DEBUG = flag()\n",
      "app.py": `
        from flask import Flask
        import config
        app = Flask(__name__)
        def boot(): ...
        @app.before_request
        def sign_in(): ...
        @app.get("/users")
        def users(): ...`,
      "tests/base.py":
        "import unittest\nfrom app import app, boot\nclass Base(unittest.TestCase):\n    def setUp(self): boot()\n",
      "tests/test_model.py":
        "from tests.base import Base\nclass Model(Base):\n    def setUp(self): super().setUp()\n",
      "tests/test_users.py": `
        from tests.base import Base, app
        class Users(Base):
            def test_list(self): app.test_client().get("/users")`,
    },
    {
      sign_in: ["tests/test_users.py?"],
      boot: ["tests/test_model.py", "tests/test_users.py?"],
      flag: ["tests/test_model.py", "tests/test_users.py"],
    },
  ));

test("among many packages, a test counts if any way to it stays within what it imports", async () => {
  const files = {
    "go.mod": "module m\n",
    "base/base.go": "package base\nfunc Root() {}\ntype Doer interface{ Do() }\n",
    "near/near.go": 'package near\nimport "m/base"\ntype T struct{}\nfunc (T) Do() { base.Root() }\n',
    "far/far.go":
      'package far\nimport "m/base"\nfunc Start() { a() }\nfunc a() { b() }\nfunc b() { base.Root() }\n',
  };
  const expected = [];
  // The shortest way to each test is through `near`, which none imports.
  for (let at = 0; at < 70; at++) {
    const [imports, call] = at % 3 === 0 ? ['import "m/far"\n', "; far.Start()"] : ["", ""];
    files[`p${at}/p_test.go`] =
      `package p\nimport "testing"\nimport "m/base"\n${imports}func TestIt(t *testing.T) { var d base.Doer; d.Do()${call} }\n`;
    if (call) expected.push(`p${at}/p_test.go`);
  }
  const { memory } = await project(files);
  const { tests } = await memory.impact("Root", { limit: 100 });
  expect(tests.items.map(({ path }) => path).sort()).toEqual(expected.sort());
});
