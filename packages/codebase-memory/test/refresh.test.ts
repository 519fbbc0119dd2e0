import { cpSync, existsSync, renameSync, statSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { open, project, repository } from "./support/project.js";

const names = async (memory) => (await memory.graph()).symbols.map(({ name }) => name);
const callerPaths = async (memory, symbol: string) =>
  (await memory.callers(symbol)).items.map(({ path }) => path);

test("a query follows a switch of branch, and leaves git's status clean", async () => {
  const { memory, git, write, remove, commit } = await repository({
    "a.py": "def a(): ...",
    "b.py": "b = 1",
  });
  git("switch", "--quiet", "--create", "next");
  write({ "a.py": "def a(): ...\ndef added(): ..." });
  remove("b.py");
  commit();
  git("switch", "--quiet", "main");

  expect(await names(memory)).toEqual(["a", "b"]);
  git("switch", "--quiet", "next");
  expect(await names(memory)).toEqual(["a", "added"]);
  expect(git("status", "--porcelain")).toBe("");
});

test("an edit is seen even if it keeps the file's size and time", async () => {
  const { memory, write, path } = await project({ "a.py": "def one(): ..." });
  const { atime, mtime } = statSync(path("a.py"));
  expect(await names(memory)).toEqual(["one"]);

  write({ "a.py": "def two(): ..." });
  utimesSync(path("a.py"), atime, mtime);
  expect(await names(memory)).toEqual(["two"]);
});

test("a call links once its target exists, and a comment there resolves no other file again", async () => {
  const { memory, write } = await project({
    "app.ts": `import { later } from "./lib";\nlater();`,
    "lib.ts": `export function other() {}`,
  });
  await memory.index();

  write({ "lib.ts": `export function other() {}\nexport function later() {}` });
  expect(await callerPaths(memory, "later")).toEqual(["app.ts"]);

  write({ "lib.ts": `// why\nexport function other() {}\nexport function later() {}` });
  expect(await memory.index()).toMatchObject({ changed: { items: ["lib.ts"] }, resolved: 1 });
  expect((await memory.callers("later")).items).toMatchObject([{ path: "app.ts", to: { line: 3 } }]);
});

test("an edit to tsconfig.json or .agentignore alone moves the graph", async () => {
  const pointingAt = (file: string) => JSON.stringify({ compilerOptions: { paths: { db: [`./${file}`] } } });
  const { memory, write } = await project({
    "tsconfig.json": pointingAt("one.ts"),
    "one.ts": "export function query() {}",
    "two.ts": "export function query() {}",
    "app.ts": `import { query } from "db";\nquery();`,
  });
  expect(await callerPaths(memory, "one.ts#query")).toEqual(["app.ts"]);

  write({ "tsconfig.json": pointingAt("two.ts") });
  expect(await callerPaths(memory, "two.ts#query")).toEqual(["app.ts"]);

  write({ ".agentignore": "two.ts" });
  expect((await memory.graph()).calls).toEqual([]);
});

// Each path has several texts, which refer to what other paths may or may not hold.
const TEXTS: Record<string, string[]> = {
  "base.ts": [
    `export class Base { run() {} }\nexport function make() { return new Base(); }`,
    `export class Base { stop() {} }\nexport class Other { run() {} }\nexport const make = () => new Other();`,
    `export { Child as Base } from "./child";\nexport function make(): any {`,
  ],
  "child.ts": [
    `import { Base } from "./base";\nexport class Child extends Base { go() { this.run(); } }`,
    `export class Child { run() {} stop() {} }`,
  ],
  "index.ts": [`export * from "./base";\nexport * from "./child";`, `export * from "./child";`],
  "base/index.ts": [`export class Base { run() {} stop() {} }`],
  "app.ts": [
    `import { Child, make } from "./index";\nnew Child().run();\nnew Child().stop();\nmake().run();`,
    `import * as all from "lib";\nall.make().run();`,
  ],
  "tsconfig.json": [`{}`, `{ "compilerOptions": { "paths": { "lib": ["./base.ts"] } } }`],
  "pkg/__init__.py": [``, `from .core import *`, `def core(): ...`],
  "pkg/core.py": [`class A:\n  def f(self): ...\ndef new(): return A()`, `def new(): ...\ndef f(): ...`],
  "main.py": [`import pkg\nfrom pkg import core\npkg.new().f()\ncore.new()\ncore()`],
  "Base.java": [
    `package COPY.lib; public class Base { public void run() {} public void run(Base other) {} }`,
    `package COPY.app; public class Base { public void run(int times) {} }`,
    `package COPY.lib; public class Base { public Base run() { return this; } }`,
  ],
  "Tools.kt": [`package COPY.lib\nfun Base.twice() = run()\n`, `package COPY.app\nfun Any.twice() = 2\n`],
  "App.kt": [
    `package COPY.app\nimport COPY.lib.*\nclass App : Base() {\nfun go() { run(this); run(1); twice().run() }\n}\n`,
  ],
  "Part.cs": [
    `namespace COPY; partial class Cart { public void Add() {} }`,
    `namespace COPY.Inner; class Cart { public void Add() {} }`,
    `namespace COPY; static class More { public static void Add(this Cart cart) {} }`,
  ],
  "Cart.cs": [
    `namespace COPY; partial class Cart { void Go() { this.Add(); } }`,
    `namespace COPY.Inner; class User { void Go() { new Cart().Add(); } }`,
  ],
  "go.mod": [`module m`, `module other`],
  "p/a.go": [`package p\ntype T struct{ U }\nfunc New() T { return T{} }`, `package q\nfunc New() {}`],
  "p/b.go": [`package p\ntype U struct{}\nfunc (U) Do() {}`, `package p\nfunc (T) Do() { New() }`],
  "main.go": [`package main\nimport "m/p"\nfunc main() { p.New().Do() }`],
  "src/lib.rs": [`mod a;\nmod b;\npub use a::*;\nfn f() { new().go() }`, `mod b;\npub use b::*;`],
  "src/a.rs": [`pub struct T;\npub fn new() -> T { T }`, `pub fn new() -> crate::b::T { todo!() }`],
  "src/b.rs": [
    `impl crate::T { fn go(&self) {} }`,
    `pub trait Go { fn go(&self) {} }\nimpl Go for super::a::T {}`,
    `pub struct T;\nimpl T { fn go(&self) { crate::new(); } }`,
    `fn nothing() {}`,
  ],
  "src/Base.php": [
    `<?php namespace A; class Base { function run(): static {} } function make() { return new Base; }`,
    `<?php namespace A; trait Runs { function run() {} } class Base { use Runs; function stop() {} }`,
    `<?php namespace B; class Base { function run() {} }`,
  ],
  "src/Child.php": [
    `<?php namespace A; class Child extends Base { function stop() { $this->run(); } }`,
    `<?php function make() { return new A\\Base; }`,
  ],
  "page.php": [`<?php namespace A; use B\\Base; (new Child)->run()->stop(); make()->run(); new Base;`],
  "lib/cart.rb": [
    `module Shop; class Cart < Base; def total = price; end; end\ndef helper; end`,
    `module Shop; class Cart; include Priced; def self.make = new; end; end`,
  ],
  "lib/base.rb": [
    `class Base; def price; end; def self.make = new; end`,
    `module Shop; class Base; def price; end; end; module Priced; def total; end; end; end`,
    `class Shop::Cart; prepend Priced; def price; end; end; module Priced; def price; end; end`,
  ],
  "run.rb": [`require "cart"\nShop::Cart.make.total\nShop::Cart.new.price\nhelper`],
  "n/api.h": [`#include "more.h"\nint f(void);`, `int f(void);\nstruct S { void m(); };`, `#define f() g()`],
  "n/more.h": [`struct S { void m(); };\nint g(void);`, `static inline int g(void) { return 0; }`],
  "n/api.cpp": [`#include "api.h"\nint f(void) { return g(); }\nvoid S::m() {}`, `static int f(void) {}`],
  "n/use.cpp": [`#include "api.h"\nvoid use(S s) { f(); g(); s.m(); }`, `int f(void) {}\nint g(void) {}`],
};

const anyPath = fc.constantFrom(...Object.keys(TEXTS));
const anyChange = fc.oneof(
  { weight: 4, arbitrary: fc.record({ edit: anyPath, text: fc.nat(5), blankLines: fc.nat(1) }) },
  fc.record({ remove: anyPath }),
  fc.record({ rename: anyPath, to: anyPath }),
);

function apply(folder, change) {
  if (change.edit) {
    const texts = TEXTS[change.edit];
    folder.write({ [change.edit]: "\n".repeat(change.blankLines) + texts[change.text % texts.length] });
  } else if (existsSync(folder.path(change.remove ?? change.rename))) {
    if (change.remove) folder.remove(change.remove);
    else renameSync(folder.path(change.rename), folder.path(change.to));
  }
}

async function everything(memory) {
  const graph = await memory.graph();
  const distinct = [...new Set(graph.symbols.map(({ name }) => name))];
  const callers = await Promise.all(distinct.map((name) => memory.callers(name)));
  return { graph, callers, stats: await memory.stats(), coverage: await memory.coverage() };
}

test("after any edits, renames and deletions, the index equals a full build", { tags: "slow" }, async () => {
  // Independent copies share one project, so that a few builds try many sequences.
  const [copies, rounds] = [8, 4];
  const sequences = fc.sample(fc.array(anyChange, { minLength: 2, maxLength: 4 }), {
    seed: 7,
    numRuns: copies * rounds,
  });
  const live = await project({});
  const folders = Array.from({ length: copies }, (_, copy) => ({
    path: (path: string) => live.path(`c${copy}/${path}`),
    remove: (path: string) => live.remove(`c${copy}/${path}`),
    write(files: Record<string, string>) {
      for (const [path, text] of Object.entries(files))
        live.write({ [`c${copy}/${path}`]: text.replaceAll("COPY", `c${copy}`) });
    },
  }));
  for (const folder of folders) for (const edit in TEXTS) apply(folder, { edit, text: 0, blankLines: 0 });
  expect((await live.memory.stats()).calls).toBeGreaterThan(5 * copies);

  for (let round = 0; round < rounds; round++) {
    for (const [copy, folder] of folders.entries()) {
      // A round of edits alone takes the path on which most imports are not linked again.
      const changes = sequences[round * copies + copy].filter(
        ({ edit }) =>
          round % 2 === 1 || (edit && !/\.(json|mod|toml)$/.test(edit) && existsSync(folder.path(edit))),
      );
      for (const change of changes) apply(folder, change);
    }
    const fresh = scratchFolder();
    cpSync(live.root, fresh.root, { recursive: true, filter: (path) => !path.endsWith(".agent") });
    expect(await everything(live.memory)).toEqual(await everything(await open(fresh.root)));
  }
});
