import { existsSync, renameSync } from "node:fs";
import fc from "fast-check";

// Each path has several texts, which refer to what other paths may or may not hold.
export const TEXTS: Record<string, string[]> = {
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
export const anyChange = fc.oneof(
  { weight: 4, arbitrary: fc.record({ edit: anyPath, text: fc.nat(5), blankLines: fc.nat(1) }) },
  fc.record({ remove: anyPath }),
  fc.record({ rename: anyPath, to: anyPath }),
);

export function apply(folder, change) {
  if (change.edit) {
    const texts = TEXTS[change.edit];
    folder.write({ [change.edit]: "\n".repeat(change.blankLines) + texts[change.text % texts.length] });
  } else if (existsSync(folder.path(change.remove ?? change.rename))) {
    if (change.remove) folder.remove(change.remove);
    else renameSync(folder.path(change.rename), folder.path(change.to));
  }
}

export async function everything(memory) {
  const graph = await memory.graph();
  const distinct = [...new Set(graph.symbols.map(({ name }) => name))];
  const callers = await Promise.all(distinct.map((name) => memory.callers(name)));
  return { graph, callers, stats: await memory.stats(), coverage: await memory.coverage() };
}

/** Independent copies of the texts share one project, so that a few builds try many sequences. */
export function copiesIn(project, copies: number) {
  return Array.from({ length: copies }, (_, copy) => ({
    path: (path: string) => project.path(`c${copy}/${path}`),
    remove: (path: string) => project.remove(`c${copy}/${path}`),
    write(files: Record<string, string>) {
      for (const [path, text] of Object.entries(files))
        project.write({ [`c${copy}/${path}`]: text.replaceAll("COPY", `c${copy}`) });
    },
  }));
}
