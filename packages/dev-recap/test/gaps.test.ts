import { SKILL_API_VERSION } from "@amk/core";
import { skill as notes } from "@amk/durable-memory/skill";
import { expect, test } from "vitest";
import { project, TOKEN } from "./project.js";

/** Writes files in which each line that starts with `!` should be a lead of `kind`, and no other. */
async function expectLeads(kind: string, marked: Record<string, string[]>, before = {}) {
  const { write, leads } = await project(before);
  const entries = Object.entries(marked);
  write(
    Object.fromEntries(
      entries.map(([path, lines]) => [path, lines.map((line) => `${line.replace(/^!/, "")}\r\n`).join("")]),
    ),
  );
  const expected = entries.flatMap(([path, lines]) =>
    lines.flatMap((line, at) => (line.startsWith("!") ? `${kind} ${path}:${at + 1}` : [])),
  );
  expect((await leads({ kind })).sort()).toEqual(expected.sort());
}

test("TODOs are new ones, in comments", () =>
  expectLeads(
    "todo",
    {
      "a.ts": [
        "!f(); // TODO: later",
        'const s = "// TODO: text";',
        "const r = /`/;",
        "/*",
        "! * FIXME races",
        " */",
        "const t = `",
        "// TODO: template",
        "`;",
        "// Lists each TODO in a file.",
        "const TODO = 1;",
      ],
      "b.py": ["    # TODO: moved here", "!x = '#'  # HACK", '"""', "# TODO: doc", '"""'],
      "c.rs": ["!fn f<'a>(x: &'a str) { todo!() }"],
      "old.py": ["pass"],
      "d.yml": ["!# todo: pin"],
      "TODO.md": ["# TODO: all of it"],
    },
    { "old.py": "# TODO: moved here\n", "b.py": "pass\n" },
  ));

test("debugging", () =>
  expectLeads("debugging", {
    "a.js": [
      "!debugger;",
      "// debugger;",
      'log("debugger;");',
      "host.debugger",
      'console.log("Done.");',
      '!console.log("DEBUG", x);',
      '!console.log(">>> here");',
      '// console.log("DEBUG")',
    ],
    "b.py": [
      "!import pdb; pdb.set_trace()",
      "!breakpoint()",
      "gdb.breakpoint()",
      'print("here is the report")',
      '!print("here")',
    ],
    "c.rs": ["!let x = dbg!(y);"],
    "d.rb": ["!binding.pry"],
    "e.php": ["!dd($x);", "$list->add($x);"],
  }));

test("skipped tests, but not those skipped on a condition", () =>
  expectLeads("skipped-test", {
    "a.test.ts": [
      '!it.skip("a", f);',
      '!describe.only("b", f);',
      '!xit("c", f);',
      'test.skipIf(isWindows)("d", f);',
      'run("it.skip(1)");',
    ],
    "test_b.py": [
      "!@pytest.mark.skip",
      "@pytest.mark.skipif(WIN)",
      '!@unittest.skip("slow")',
      "@skipUnless(PG)",
    ],
    "c_test.go": ['!\tt.Skip("flaky")', '\t\tt.Skip("short")'],
    "CartTest.java": ["!  @Disabled"],
    "src/e.rs": ["!#[ignore]"],
    "src/stream.ts": ["it.skip(3);"],
  }));

test("conflict markers", () =>
  expectLeads("conflict", {
    "a.md": ["!<<<<<<< HEAD", "a", "=======", "b", ">>>>>>> other"],
    "b.md": ["<<<<<<< alone"],
  }));

test("new dependencies, but not new versions or local packages", () =>
  expectLeads(
    "dependency",
    {
      "package.json": [
        '{ "scripts": { "x": "y" }, "devDependencies": {',
        '"old": "2",',
        '"mine": "workspace:*",',
        '!"@a/b.js": "1"',
        "} }",
      ],
      "pyproject.toml": [
        "[project]",
        "dependencies = [",
        '"old-one>=2",',
        "!\"Requests[socks]; os_name=='nt'\",",
        "]",
        "[dependency-groups]",
        '!dev = ["pytest"]',
        "[tool.poetry.dependencies]",
        'python = "3"',
        '!rich = "1"',
      ],
      "requirements-dev.txt": ["# tools", "-r base.txt", "git+https://example.com/x", "!ruff==1"],
      "Cargo.toml": [
        "[dependencies]",
        'mine = { path = "x" }',
        "![target.x.dev-dependencies.serde]",
        'version = "1"',
      ],
      "go.mod": ["module a.io/x", "require (", "!\tb.io/y v1.0.0", "\tc.io/z v1.0.0 // indirect", ")"],
      Gemfile: ['!gem "rails"'],
      "composer.json": ['{ "require": { "php": "8",', '!"a/b": "1" } }'],
      "pom.xml": ["<dependency><groupId>g</groupId>", "!<artifactId>a</artifactId></dependency>"],
      "build.gradle.kts": ['!implementation("g:a:1")'],
      "App.csproj": ['!<PackageReference Include="A.B" Version="1" />'],
    },
    {
      "package.json": '{ "dependencies": { "old": "1" } }',
      "pyproject.toml": '[project]\ndependencies = ["Old_One"]',
    },
  ));

test("secrets are placed, and never shown", async () => {
  const { write, leads, text } = await project({ "a.py": `old = "${TOKEN}"\n` });
  const key = [
    "-----BEGIN",
    `PRIVATE KEY-----\n${"MIIEvQIBADANBgkqhkiG9w0B".repeat(3)}\n-----END`,
    "PRIVATE KEY-----\n",
  ];
  write({
    "a.py": `old = "${TOKEN}"\nnew = "${TOKEN}"  # TODO: hide\n`,
    "b.md": `\n${key.join(" ")}`,
    ".env": "A=1",
    ".env.example": "A=",
  });
  expect(await leads()).toEqual(["secret .env:1", "secret a.py:2", "secret b.md:2", "todo a.py:2"]);
  expect(await text("recap gaps")).not.toMatch(/ghp_|MIIE/);
});

test("a made-up secret is no lead in a test or an example, but one that looks issued is", () => {
  const madeUp = `key = "ghp_${"abcdefgh1".repeat(4)}"`;
  return expectLeads("secret", {
    "tests/a.py": [madeUp, 'password = "s3cr3t-Pw9"', `!key = "${TOKEN}"  # for example.com`],
    "examples/a.py": [madeUp, `!${madeUp}; other = "${TOKEN}"`],
    "a.py": [`!${madeUp}`],
  });
});

test("only the product's own code is expected to have tests", async () => {
  const product = ["com/example/a.py", "src/app_config.py", "src/build/a.py"];
  const beside = ["examples/a.py", "pkg/benchmarks/a.py", "pkg/scripts/a.py", "docs/conf.py", "setup.py"];
  const { write, leads } = await project({}, { graph: true });
  write(Object.fromEntries([...product, ...beside].map((path) => [path, "def run():\n    return run()\n"])));
  expect((await leads({ kind: "untested" })).sort()).toEqual(product.map((path) => `untested ${path}:1`));
});

test("many untested files of one folder are one lead, and a new folder takes in its subfolders", async () => {
  const code = (paths: string) =>
    Object.fromEntries(paths.split(" ").map((path) => [`${path}.py`, "def run():\n    return 1\n"]));
  const { write, data } = await project(code("old/a old/few/a"), { graph: true });
  write({
    ...code("old/b old/c old/d old/e old/f old/few/b old/few/c old/few/d old/few/e"),
    ...code("new/ui/a new/ui/b new/ui/parts/c new/ui/parts/d new/ui/views/e new/ui/views/f"),
    ...code("new/logic/tested new/logic/other"),
    "test_new.py": "from new.logic.tested import run\ndef test_run():\n    run()\n",
  });
  const { items } = await data("recap gaps", { kind: "untested" });
  expect(items.map(({ path, text }) => `${path} ${text}`)).toEqual([
    "new/logic/other.py run",
    "new/ui/a.py 6 files in new/ui/: a.py, b.py, parts/c.py, parts/d.py, views/e.py and 1 more",
    "old/b.py 5 files in old/: b.py, c.py, d.py, e.py, f.py",
    ...["b", "c", "d", "e"].map((name) => `old/few/${name}.py run`),
  ]);
});

test("a table of cases is a test, whether it comes or goes", async () => {
  const [plain, table] = ['test("adds", () => {});\n', 'test.each([\n  "a",\n])(\n  "adds %s", () => {});\n'];
  const { write, leads } = await project({ "a.test.ts": plain, "b.test.ts": table.replace("adds", "drops") });
  write({ "a.test.ts": table, "b.test.ts": "// none\n" });
  expect(await leads()).toEqual(["deleted-test b.test.ts:1"]);
});

test("deleted tests, but not those renamed or moved", async () => {
  const cases = (...names: string[]) =>
    names.map((name) => `test("${name}", () => {\n  run();\n});\n`).join("");
  const { write, remove, data } = await project({
    "a.test.ts": cases("renamed", "kept", "moved", "also kept", "dropped"),
    "test_b.py": "def test_one():\n    pass\ndef test_two():\n    pass\n",
    "CartTest.java": "@Test\nvoid adds() {}\nvoid helper() {}\n",
  });
  write({
    "a.test.ts": cases("new name", "kept", "also kept"),
    "z.test.ts": cases("moved"),
    "CartTest.java": "// @Test\n// void adds() {}\n",
  });
  remove("test_b.py");
  expect((await data("recap gaps")).items.map(({ path, text }) => `${path} ${text}`)).toEqual([
    'CartTest.java 1 test gone: "adds"',
    'a.test.ts 1 test gone: "dropped"',
    'test_b.py 2 tests gone: "test_one", "test_two"',
  ]);
});

test("the graph finds what no test reaches, calls left dangling and what it missed; notes add their own", async () => {
  const chain = ["a", "b", "c", "d", "e"]
    .map((name, at, all) => `def ${name}():\n    return ${all[at + 1] ?? "int"}()\n`)
    .join("");
  const { write, leads, text } = await project(
    {
      "lib.py": `${chain}def gone():\n    return 1\n`,
      "app.py": "from lib import gone\ngone()\n",
      "test_lib.py": "from lib import a\ndef test_a():\n    a()\n",
    },
    { graph: true, skills: [notes] },
  );
  await text("notes add", { kind: "decision", title: "Whole numbers", anchor: ["lib.py#e"] });
  write({
    "lib.py": `${chain.replace("int", "float")}def lonely():\n    return 2\n`,
    "broken.py": "x = 1\ndef (:\n",
    "tool.nim": "echo 1\n",
  });
  expect(await leads()).toEqual([
    "dangling-use app.py:2",
    expect.stringMatching(/^stale-note \.agent\/notes\/whole-numbers/),
    "untested lib.py:11",
    "unindexed broken.py:2",
    "unindexed tool.nim:1",
  ]);
});

test("a clean result claims little, and names what could not be checked", async () => {
  const gather = () => Promise.reject(new Error("its files are locked"));
  const failing = {
    apiVersion: SKILL_API_VERSION,
    name: "x",
    operations: [],
    findings: { kind: "extra", gather },
    open: async () => ({ close() {} }),
  };
  const { write, text, kit } = await project({}, { skills: [failing] });
  write({ "a.py": "x = 1\n", "package.json": "{ nope" });
  const answer = await text("recap gaps");
  expect(answer).toMatch(
    /^The heuristics found nothing in 2 changed files .* That does not mean that nothing is missing\./,
  );
  expect(answer).toContain(
    "Not checked: dangling-import, dangling-use, stale-generated, missing-translation, untested, unindexed (it needs the code graph)",
  );
  expect(answer).toContain("Not checked: extra (its files are locked)");
  expect(answer).toContain("the dependencies in package.json were not compared");
  await expect(kit.run("recap gaps", { kind: "todos" })).rejects.toMatchObject({
    hint: expect.stringContaining("todo,"),
  });
});
