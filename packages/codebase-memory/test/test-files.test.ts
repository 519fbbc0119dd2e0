import { expect, test } from "vitest";
import { project, repository } from "./support/project.js";

const FASTAPI = (path: string) =>
  `from fastapi import FastAPI\napp = FastAPI()\n@app.get("${path}")\ndef serve(): return 1\n`;
const EXPRESS = (path: string) =>
  `import express from "express";\nconst app = express();\napp.get("${path}", () => 1);\n`;
const HANDLER = "export async function GET() { return 1 }\n";

/** Checks that of all these files, exactly the `tests` count as tests. */
async function expectTests(tests: Record<string, string>, others: Record<string, string>) {
  const made = await project({ ...tests, ...others });
  expect(await testsIn(made.memory)).toEqual(Object.keys(tests).sort());
  return made;
}

async function testsIn(memory) {
  const { files } = await memory.graphSummary({ top: 1 });
  return files.flatMap(({ path, isTest }) => (isTest ? path : [])).sort();
}

test("product code keeps its routes under a test's name, and a test's own server has none", async () => {
  const { memory } = await expectTests(
    {
      "test/server.js": EXPRESS("/mock"),
      "test/site/app/api/x/route.ts": HANDLER,
      "shop/tests/server.py": FASTAPI("/mock"),
      "shop/tests/test_shop.py": "",
      "billing/tests/mock.js": EXPRESS("/mock"),
      "blog/tests/urls.py": 'from django.urls import path\nurlpatterns = [path("mock/", print)]\n',
      "api/app_test.py": `${FASTAPI("/mock")}def test_serve(): pass\n`,
      "src/test/java/lab/Helper.java": "class Helper {}",
    },
    {
      "package.json": '{"dependencies":{"next":"15","express":"4"}}',
      "app/api/webhooks/test/route.ts": HANDLER,
      "app/api/fixtures/route.ts": HANDLER,
      "app/tests/[id]/page.tsx": "export default function Exam() { return null }",
      "pages/api/test/ping.ts": "export default function ping() {}",
      "api/ab_test.py": FASTAPI("/variant"),
      "server/main.js": 'import "./exams/tests/index.js";',
      "server/exams/tests/index.js": EXPRESS("/exams"),
      "src/main/java/lab/BloodTest.java":
        'package lab;\n@RestController class BloodTest { @GetMapping("/blood") String all() { return ""; } }',
      "app/controllers/tests/results_controller.rb": "class ResultsController; end",
      "app/Models/BloodTest.php": "<?php class BloodTest {}",
    },
  );
  const { items } = await memory.routes();
  expect(items.map(({ route }) => route)).toEqual([
    "/api/fixtures",
    "/api/test/ping",
    "/api/webhooks/test",
    "/blood",
    "/exams",
    "/tests/[id]",
    "/variant",
  ]);
});

test("what the product imports is no test, for as long as it imports it", async () => {
  const { memory, write } = await expectTests(
    { "src/test/setup.ts": "export const a = 1;", "test/data.ts": "export const b = 1;" },
    {
      "vitest.config.ts": 'import "./src/test/setup";',
      "src/main.ts": 'import "./tests/grade";\nimport "../test/data";',
      "src/tests/grade.ts": 'import "./scale";',
      "src/tests/scale.ts": "export const scale = 1;",
    },
  );
  write({ "src/main.ts": "export {};" });
  expect(await testsIn(memory)).toEqual([
    "src/test/setup.ts",
    "src/tests/grade.ts",
    "src/tests/scale.ts",
    "test/data.ts",
  ]);
});

test("a file is a test wherever it is, if it declares one for a runner or the runner's settings name it", async () => {
  const { memory, write } = await expectTests(
    {
      "checks/cart.js": 'import { test } from "node:test";\ntest("adds", () => {});',
      "lib/cart-test.js": 'describe("cart", () => {});',
      "lib/check_tax.py": "def check_tax(): pass",
      "web/cart.check.ts": "export {};",
      "ui/cart.unit.ts": "export {};",
    },
    {
      "pytest.ini": "[pytest]\r\npython_files = check_*.py *.py\r\n",
      "web/jest.config.js": 'module.exports = { testMatch: ["<rootDir>/**/*.check.[jt]s?(x)"] };',
      "ui/vitest.config.ts": 'export default { test: { include: ["**/*.unit.{ts,js}"] } };',
      "vitest.config.ts": 'export default { test: { coverage: { include: ["lib/**"] } } };',
      "cart.check.ts": "export {};",
      "lib/speed-test.js": "export function measure() {}",
      "commands/test.py": "from django.test.utils import get_runner\n",
      "lib/plugin.py": "import pytest\n",
    },
  );
  write({ "pytest.ini": "[pytest]\n" });
  expect(await testsIn(memory)).not.toContain("lib/check_tax.py");
});

test("a folder named Tests holds the tests to run", async () => {
  const { memory, write } = await repository({
    "lib/cart.py": "def tax(): return 2\n",
    "Tests/checks.py": "from lib.cart import tax\ndef check_tax(): assert tax() == 2\n",
  });
  write({ "lib/cart.py": "def tax(): return 3\n" });
  expect((await memory.changed()).impact.tests.items).toMatchObject([{ path: "Tests/checks.py" }]);
});

test("a test counts wherever its language allows one, and a server is none for importing a mock", async () => {
  await expectTests(
    {
      "src/parser_tests.rs": "#[test]\nfn parses() {}\n",
      "src/test/mod.rs": "pub fn helper() {}\n",
      "src/main/java/tests/LoginTest.java":
        "import org.testng.annotations.Test;\nclass LoginTest {\n  @Test void logsIn() {}\n}\n",
      "src/main/test_calc.py": "import pytest\ndef test_add(): pass\n",
      "app/models/user_spec.rb": "RSpec.describe User do\nend\n",
      "web/src/test/helpers.ts": "export const help = 1;\n",
      "web/src/test/server.ts": EXPRESS("/mock"),
      "c/test_sum.c": "void test_sum(void) {}\n",
    },
    {
      "src/lib.rs": "#[cfg(test)]\nmod parser_tests;\n#[cfg(test)]\nmod test;\n",
      "web/src/setupTests.ts": 'import "./test/helpers";\n',
      "c/runner.c": '#include "test_sum.c"\n',
      "main.py": `from unittest.mock import MagicMock\n${FASTAPI("/db")}async def test_connection(): pass\n`,
      "app.py": "from unittest import result\ndef testimonials(): pass\n",
    },
  );
});

test("routes in a nested test folder are the product's while Django includes them, or ASP.NET finds them", async () => {
  const urls = (entry: string) => `from django.urls import include, path\nurlpatterns = [${entry}]\n`;
  const { memory, write } = await expectTests(
    { "blog/tests/urls.py": urls('path("mock/", print)') },
    {
      "school/settings.py": 'ROOT_URLCONF = "school.urls"\n',
      "school/urls.py": urls('path("exams/", include("school.tests.urls"))'),
      "school/tests/urls.py": urls('path("list/", print)'),
      "Api/Controllers/Tests/ExamController.cs": "using Microsoft.AspNetCore.Mvc;\nclass ExamController {}\n",
    },
  );
  expect((await memory.routes()).items.map(({ route }) => route)).toEqual(["/exams/list/"]);
  write({ "school/urls.py": urls("") });
  expect(await testsIn(memory)).toContain("school/tests/urls.py");
});

test(
  "end-to-end and integration tests count wherever they are kept, and the product's integrations do not",
  { tags: "slow" },
  async () => {
    await expectTests(
      {
        "shop/tests_e2e/helpers.py": "def open_page(): ...",
        "shop/smoke/cart.py": "def test_cart(): ...",
        "integration-tests/seed.js": "export const seed = 1;",
        "apps/web-e2e/src/page.ts": "export class Page {}",
        "cypress/support/commands.js": "export const logIn = 1;",
        "spec/cart.js": 'describe("cart", () => {});',
        "src/it/java/Cart.java": "class Cart {}",
        "checks/cart.rb": 'class Cart < ApplicationSystemTestCase\n  test "buys" do\n  end\nend',
        "checks/Cart.php": "<?php\nclass Cart extends WebTestCase {\n  public function testBuys() {}\n}",
      },
      {
        "shop/integration/stripe.py": "def charge(): ...",
        "shop/system/health.py": "def test_connection(): ...",
        "shop/main.py": "from shop.system.health import test_connection",
        "exams/models.py": "class Retake(TestCase):\n    def grade(self): ...",
        "spec/openapi.ts": "export const spec = {};",
      },
    );
  },
);
