import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "./support/project.js";

const JS = 'test("a", () => {});\n';
const FILES = {
  "site/manage.py": "",
  "site/conf/settings.py": 'INSTALLED_APPS = ["shop"]\nMIDDLEWARE = ["shop.timing.timed"]\n',
  "site/conf/urls.py": "from django.urls import path\nurlpatterns = []\n",
  "site/shop/timing.py": "def timed(get): return 1\n",
  "site/shop/views.py": 'def cart(request): return render(request, "shop/cart.html")\n',
  "site/shop/templates/shop/cart.html": '{% extends "base.html" %}\n',
  "site/shop/templates/other/cart.html": "<p>\n",
  "site/shop/templates/base.html": "<p>\n",
  "site/shop/fixtures/items.json": "[]\n",
  "site/shop/management/commands/purge.py": "class Command:\n    def handle(self): return 1\n",
  "site/shop/tests/base.py": "from django.test import TestCase\nclass Base(TestCase):\n    size = 1\n",
  "site/shop/tests/test_cart.py":
    'from shop.views import cart\nfrom .base import Base\nclass T(Base):\n    fixtures = ["items"]\n    def test_a(self): cart(0)\n',
  "site/shop/tests/test_purge.py": 'def test_a(): call_command("purge")\n',
  "py/uv.lock": "version = 1\n",
  "py/README.md": "Words\n",
  "py/tests/conftest.py": "def pytest_configure(config): return 1\n",
  "py/tests/cases/one.csv": "a\n",
  "py/tests/seed.py": "print(1)\n",
  "py/tests/test_a.py": 'def test_a(): listdir("tests/cases")\n',
  "py/tests/test_b.py": "def test_b(): ...\n",
  "js/package.json": "{}\n",
  "js/vitest.config.ts": 'export default { test: { setupFiles: ["./test/setup.ts"] } };\n',
  "js/test/setup.ts": "globalThis.x = 1;\n",
  "js/src/a.ts": 'import data from "./data.json";\nexport function a() { return data; }\n',
  "js/src/data.json": "{}\n",
  "js/src/old/data.json": "{}\n",
  "js/src/__mocks__/a.ts": "export function a() { return 1; }\n",
  "js/src/a.test.ts": 'import { a } from "./a";\ntest("a", () => a());\n',
  "js/src/b.test.ts": `vi.mock("./a");\n${JS}`,
  "js/src/__snapshots__/b.test.ts.snap": "\n",
  "go/go.mod": "module r\n",
  "go/p.go":
    'package p\nimport "embed"\n//go:embed pages/*\nvar files embed.FS\nfunc Page() any { return files }\n',
  "go/pages/home.html": "<p>\n",
  "go/testdata/in.golden": "a\n",
  "go/p_test.go": 'package p\nimport "testing"\nfunc TestPage(t *testing.T) { Page() }\n',
};

test(
  "a file that no test imports selects the tests that load it, or is reported",
  { tags: "slow" },
  async () => {
    const { memory, root, write } = await repository(FILES);
    const expected = {
      "site/shop/templates/base.html": "test_cart.py",
      "site/shop/templates/other/cart.html": "unknown",
      "site/shop/fixtures/items.json": "test_cart.py",
      "site/shop/timing.py": "test_cart.py test_purge.py",
      "site/shop/management/commands/purge.py": "test_purge.py",
      "site/shop/tests/base.py": "test_cart.py",
      "py/uv.lock": "test_a.py test_b.py",
      "py/README.md": "",
      "py/tests/conftest.py": "test_a.py test_b.py",
      "py/tests/cases/one.csv": "test_a.py",
      "js/package.json": "a.test.ts b.test.ts",
      "js/test/setup.ts": "a.test.ts b.test.ts",
      "js/src/data.json": "a.test.ts",
      "js/src/old/data.json": "unknown",
      "js/src/__mocks__/a.ts": "b.test.ts",
      "js/src/__snapshots__/b.test.ts.snap": "b.test.ts",
      "go/pages/home.html": "p_test.go",
      "go/testdata/in.golden": "p_test.go",
    };
    const names = ({ items }) => items.map(({ path }) => path.split("/").at(-1)).sort();
    async function answer() {
      const { impact, withoutTests } = await memory.changed();
      return [...names(impact.tests), ...withoutTests.items.map(() => "unknown")].join(" ");
    }

    const found = {};
    for (const path of Object.keys(expected)) {
      write({ [path]: `${FILES[path].replace("1", "2")}\n` });
      found[path] = await answer();
      write({ [path]: FILES[path] });
    }
    expect(found).toEqual(expected);

    expect(names((await memory.impact("js/src/data.json")).tests)).toEqual(["a.test.ts"]);
    expect((await memory.orphans({ module: "site/conf" })).items).toEqual([]);

    rmSync(join(root, "py/tests/conftest.py"));
    rmSync(join(root, "js/src/b.test.ts"));
    write({ "site/conf/urls.py": FILES["site/conf/urls.py"].replace("[]", "[1]") });
    expect(await answer()).toBe("test_a.py test_b.py test_cart.py test_purge.py");
  },
);

test("a key named default does not depend on a changed default export", async () => {
  const { memory, write } = await repository({
    "page.ts": 'export const meta = { title: { default: "a" } };\n',
  });
  write({ "vitest.config.ts": "export default { retry: 1 };\n" });
  expect((await memory.changed()).impact.items).toEqual([]);
});

test("a long command has no wider form that would leave out its files", async () => {
  const { memory, write } = await repository({ "package.json": '{ "scripts": { "test": "mocha" } }' });
  write(Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`src/part${at}/a.spec.js`, JS])));
  const [{ files, wider }] = (await memory.changed()).commands.items;
  expect({ files, wider }).toEqual({ files: 60, wider: undefined });
});
