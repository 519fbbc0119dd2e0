import { execFileSync } from "node:child_process";
import { estimateTokens } from "@amk/core/output";
import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { repository } from "./support/project.js";

/** The commands for a repository in which every file is new. */
async function commandsFor(files: Record<string, string>) {
  const { memory, write } = await repository({ "README.md": "" });
  write(files);
  const { commands, withoutCommand } = await memory.changed();
  return [
    ...commands.items.map(({ command }) => command),
    ...withoutCommand.items.map((path) => `none: ${path}`),
  ];
}

const json = JSON.stringify;
const JS = 'test("a", () => {});\n';
const PYTHON = "def test_a(): ...\n";

test("a JavaScript test runs where its runner is set up, through the project's package manager", async () => {
  expect(
    await commandsFor({
      "berry/.yarnrc.yml": "",
      "berry/package.json": json({ packageManager: "yarn@4.1.0", devDependencies: { jest: "29" } }),
      "berry/ui/jest.config.js": "",
      "berry/ui/package.json": "{}",
      "berry/ui/[id].test.js": JS,
      "cra/package.json": `\ufeff${json({ scripts: { test: "react-scripts test" } })}`,
      "cra/src/a.test.js": JS,
      "mono/pnpm-workspace.yaml": "",
      "mono/vitest.config.ts": "",
      "mono/a/package.json": json({ devDependencies: { vitest: "3" } }),
      "mono/a/a.test.ts": JS,
      "mono/b/package.json": json({ scripts: { test: "TZ=UTC vitest" } }),
      "mono/b/b.test.ts": JS,
      "mono/e2e/buy.spec.ts": `import { test } from "@playwright/test";\n${JS}`,
      "mono/playwright.config.ts": "",
      "nest/package.json": json({
        scripts: { test: "jest", "test:e2e": "jest --config ./test/jest-e2e.json" },
      }),
      "nest/src/a.spec.ts": JS,
      "nest/test/a.e2e-spec.ts": JS,
      "plain/a.test.mjs": `import test from "node:test";\n${JS}`,
      "unknown/a.test.js": JS,
    }),
  ).toEqual([
    "(cd berry/ui && yarn run -T jest --runTestsByPath '[id].test.js')",
    "(cd cra && npm run test -- --watchAll=false --runTestsByPath src/a.test.js)",
    "(cd mono && pnpm exec vitest run a/a.test.ts)",
    "(cd mono/b && pnpm run test --run b.test.ts)",
    "(cd mono && pnpm exec playwright test e2e/buy.spec.ts)",
    "(cd nest && npx jest --runTestsByPath src/a.spec.ts)",
    "(cd nest && npm run test:e2e -- --runTestsByPath test/a.e2e-spec.ts)",
    "node --test plain/a.test.mjs",
    "none: unknown/a.test.js",
  ]);
});

test("each other language's tests get their own runner, module and wrapper", { tags: "slow" }, async () => {
  const php = (name: string) => `<?php class ${name} { function testA() {} }`;
  expect(
    await commandsFor({
      "dj/manage.py": "",
      "dj/shop/tests.py": "from django.test import TestCase\nclass A(TestCase):\n    def test_a(self): ...\n",
      "go/go.mod": "module m\n",
      "go/a_test.go": "package m\n",
      "go/db/db_test.go": "//go:build integration && !windows\n\npackage db\n",
      "gr/gradlew": "",
      "gr/settings.gradle": "",
      "gr/lib/build.gradle": "",
      "gr/lib/src/test/kotlin/CartTest.kt": "class CartTest\nclass TaxTest\n",
      "mv/mvnw": "",
      "mv/pom.xml": "<modules><module>core</module></modules> maven-failsafe-plugin",
      "mv/core/pom.xml": "",
      "mv/core/src/test/java/CartIT.java": "class CartIT {}",
      "mv/core/src/test/java/CartTest.java": "class CartTest {\n  class Inner {}\n}",
      "net/Shop.Tests/Shop.Tests.csproj": "",
      "net/Shop.Tests/CartTests.cs": "public class CartTests {}\npublic class TaxTests {}",
      "php/phpunit.xml.dist": "",
      "php/tests/ATest.php": php("ATest"),
      "php/tests/BTest.php": php("BTest"),
      "py/pyproject.toml": "[tool.pytest.ini_options]\n",
      "py/uv.lock": "",
      "py/tests/conftest.py": "import pytest\n",
      "py/tests/test_a.py": PYTHON,
      "py/tests/web/test_[id].py": PYTHON,
      "rb/Gemfile": "",
      "rb/spec/cart_spec.rb": "RSpec.describe Cart do\nend\n",
      "rs/Cargo.toml": '[package]\nname = "shop"\n',
      "rs/src/lib.rs": "#[cfg(test)]\nmod tests {\n  #[test]\n  fn a() {}\n}\n",
      "rs/tests/pay.rs": "#[test]\nfn a() {}\n",
    }),
  ).toEqual([
    "(cd rs && cargo test --lib --test=pay)",
    "(cd dj && python manage.py test shop.tests)",
    "(cd go && go test .)",
    "(cd go && go test -tags integration ./db)",
    "(cd gr && ./gradlew -p lib test --tests CartTest --tests TaxTest)",
    "(cd mv && ./mvnw verify -pl core -am -Dit.test=CartIT -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false -Dfailsafe.failIfNoSpecifiedTests=false)",
    "(cd mv && ./mvnw test -pl core -am -Dtest=CartTest -Dsurefire.failIfNoSpecifiedTests=false)",
    "dotnet test net/Shop.Tests/Shop.Tests.csproj --filter 'FullyQualifiedName~CartTests|FullyQualifiedName~TaxTests'",
    String.raw`(cd php && vendor/bin/phpunit --filter '/\b(ATest|BTest)::/')`,
    "(cd py && uv run python -m pytest tests/test_a.py tests/web)",
    "(cd rb && bundle exec rspec spec/cart_spec.rb)",
  ]);
});

test.skipIf(process.platform === "win32")("a shell reads back any file's name, from any folder", async () => {
  const names = [
    "$(touch x)_test.py",
    "*_test.py",
    "-k_test.py",
    "@a_test.py",
    "a b'c\"_test.py",
    "`x`;!_test.py",
  ];
  const { memory, write, path } = await repository({ "my app/pytest.ini": "", "docs/a.md": "" });
  write(Object.fromEntries(names.map((name) => [`my app/${name}`, PYTHON])));
  const [{ command }] = (await memory.changed({ cwd: path("docs") })).commands.items;
  const script = `python() { shift 2; for name; do [ -f "$name" ] && printf '%s\\n' "$name"; done; }; ${command}`;
  const given = execFileSync("sh", ["-c", script], { cwd: path("docs"), encoding: "utf8" });
  expect(given.trimEnd().split("\n").sort()).toEqual(
    names.map((name) => (/^[-@]/.test(name) ? `./${name}` : name)).sort(),
  );
});

test(
  "a large change fits 600 tokens, keeps its leftovers, and says what it left out",
  { tags: "slow" },
  async () => {
    const users = Array.from({ length: 40 }, (_, at) => [
      [`shop/user_${at}.py`, `from shop.tax import tax\ndef use_${at}(): return tax()\n`],
      [`tests/unit/test_user_${at}.py`, `from shop.user_${at} import use_${at}\ndef test_a(): use_${at}()\n`],
    ]);
    const { text, write } = await commandsOn(
      {
        ...Object.fromEntries(users.flat()),
        "shop/tax.py": "def tax(): return 1\ndef legacy(a): return a\n",
        "shop/old.py": "from shop.tax import legacy\n",
      },
      repository,
    );
    expect(await text("changed", { tests: true })).toBe("");
    write({ "shop/tax.py": "def tax(): return 2\n" });

    const answer = await text("changed");
    expect(estimateTokens(answer)).toBeLessThanOrEqual(600);
    expect(answer.split("\n").slice(0, 3)).toEqual([
      "Tests to run: 40 files",
      "  python -m pytest tests/unit  # runs all 40, and more; --tests lists them",
      "May still use legacy, which was removed:",
    ]);
    expect(answer).toMatch(/\nLeft out: \d+ dependents\. Add --limit \d+ for more\.$/);
    expect(await text("changed", { limit: 50 })).toContain("pytest tests/unit/test_user_0.py tests/unit/");
    expect((await text("changed", { tests: true })).split("\n").sort()).toEqual(
      users.map(([, [path]]) => path).sort(),
    );
  },
);

test("a test that its runner would not find by itself gets a command that runs it, or none", async () => {
  const browser = "from django.urls import reverse\nclass Tags(SiteTestCase):\n    def test_a(self): ...\n";
  expect(
    await commandsFor({
      "dj/pytest.ini": "[pytest]\npython_files = tests.py test_*.py\naddopts = -m 'not slow'\n",
      "dj/shop/tests_e2e/e2e_test_tags.py": browser,
      "dj/shop/checks/tags.py": browser,
      "dj/shop/test_slow.py": `import pytest\n@pytest.mark.slow\n${PYTHON}`,
      "jest/package.json": json({ scripts: { test: "jest" } }),
      "jest/integration/cart.js": JS,
      "vite/package.json": json({ scripts: { test: "vitest" } }),
      "vite/src/cart.e2e.ts": JS,
      "web/cypress.config.js": "",
      "web/cypress/integration/cart.js": JS,
    }),
  ).toEqual([
    "(cd dj && python -m pytest shop/checks/tags.py shop/tests_e2e/e2e_test_tags.py)",
    "(cd dj && python -m pytest -m '' shop/test_slow.py)",
    "(cd jest && npx jest '--testMatch=**/*' --runTestsByPath integration/cart.js)",
    "(cd web && npx cypress run --spec cypress/integration/cart.js)",
    "none: vite/src/cart.e2e.ts",
  ]);
});

test("a long command gives way to the nearest files and a wider run, but a file that must be named stays", async () => {
  const calling = (name: string) => `from shop import ${name}\ndef test_a(): ${name}()\n`;
  const shop = (rate: number) =>
    `def tax(): return ${rate}\ndef a(): tax()\ndef b(): a()\ndef c(): b()\ndef far(): c()\n`;
  const { text, write } = await commandsOn(
    {
      ...Object.fromEntries(
        Array.from({ length: 40 }, (_, at) => [`tests/test_far_${at}.py`, calling("far")]),
      ),
      "pytest.ini": "[pytest]\npython_files = test_*.py\n",
      "tests/test_tax.py": calling("tax"),
      "tests/e2e_test_buy.py": calling("far"),
      "shop.py": shop(1),
    },
    repository,
  );
  write({ "shop.py": shop(2) });
  expect((await text("changed")).split("\n").slice(1, 4)).toEqual([
    "  python -m pytest tests/e2e_test_buy.py",
    "  python -m pytest tests/test_tax.py  # the nearest 1 of 41",
    "  python -m pytest tests  # runs all 41, and more; --tests lists them",
  ]);
});

test(
  "the nearest tests are those that changed and those that call the changed code",
  { tags: "slow" },
  async () => {
    const calling = (name: string) => `from shop import ${name}\ndef test_a(): ${name}()\n`;
    const shop = (rate: number) => `def tax(): return ${rate}\ndef total(): tax()\n`;
    const others = Array.from({ length: 40 }, (_, at) => [`tests/test_total_${at}.py`, calling("total")]);
    const { memory, write } = await repository({
      ...Object.fromEntries(others),
      "tests/test_tax.py": calling("tax"),
      "shop.py": shop(1),
    });
    write({ "shop.py": shop(2), "tests/test_new.py": PYTHON });
    expect((await memory.changed()).commands.items[0].nearest.command).toBe(
      "python -m pytest tests/test_new.py tests/test_tax.py",
    );
  },
);

test("Django's tests get the settings that the project's scripts or CI give them", async () => {
  const site = (name: string, files: Record<string, string>) =>
    Object.entries({
      "manage.py": 'os.environ.setdefault("DJANGO_SETTINGS_MODULE", "conf.base")\n',
      "conf/base.py": "",
      "conf/ci.py": "",
      "shop/tests.py": "from django.test import TestCase\nclass A(TestCase):\n    def test_a(self): ...\n",
      ...files,
    }).map(([path, text]) => [`${name}/${path}`, text]);
  const sites = [
    site("a", { "gulpfile.js": 'run([\n  "manage.py",\n  "test",\n  "--settings=conf.ci",\n]);\n' }),
    site("b", { Makefile: "test:\r\n\t./manage.py test \\\r\n\t  --settings conf.ci\r\n" }),
    site("c", {
      ".github/workflows/ci.yml":
        "steps:\n  - run: python manage.py test\n    env:\n      DJANGO_SETTINGS_MODULE: conf.ci\n",
    }),
    site("d", { "run.sh": "DJANGO_SETTINGS_MODULE=conf.ci ./manage.py migrate\n./manage.py test\n" }),
    site("e", { "run.sh": "./manage.py test --settings=conf.base\n./manage.py test --settings=conf.gone\n" }),
  ];
  expect(
    (await commandsFor(Object.fromEntries(sites.flat()))).filter((each) => each.includes("manage")),
  ).toEqual([
    "(cd a && python manage.py test --settings=conf.ci shop.tests)",
    "(cd b && python manage.py test --settings=conf.ci shop.tests)",
    "(cd c && python manage.py test --settings=conf.ci shop.tests)",
    "(cd d && python manage.py test shop.tests)",
    "(cd e && python manage.py test shop.tests)",
  ]);
});
