import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, repository, sources } from "./support/project.js";

const places = ({ items }) => items.map(({ path, line }) => `${path}:${line}`);
const names = ({ items }) => items.map(({ qualifiedName }) => qualifiedName);

const STORE = sources({
  "store.h": `
    namespace db {
    struct Store { virtual void put(int key); };
    class Disk : public Store {
     public:
      Disk(int size);
      void put(int key) override;
     private:
      void flush();
      void unused();
    };
    }`,
  "store.cc": `
    #include "store.h"
    namespace db {
    void Store::put(int key) {}
    Disk::Disk(int size) {}
    void Disk::put(int id) { flush(); }
    void Disk::flush() {}
    void Disk::unused() {}
    }`,
  "main.cc": `
    #include "store.h"
    typedef struct tag { int a; } pair;
    void save(db::Store* store, pair* p) { store->put(1); }
    void make() { new db::Disk(1); }`,
});

test("C++: a method is one thing, though its class and its body are in different files", async () => {
  const { memory } = await project(STORE);
  const [path] = (await memory.trace("save", "Disk::flush")).items;
  expect(path.steps.map(({ how, to }) => `${how} ${to.qualifiedName}`)).toEqual([
    "dispatch db.Disk.put",
    "call db.Disk.flush",
  ]);
  expect(places(await memory.impact("store.h:8"))).toEqual(["store.cc:5", "main.cc:3"]);
  expect(places(await memory.callers("store.cc:4"))).toEqual(["main.cc:4"]);
  expect((await memory.callers("flush")).definitions.total).toBe(1);
  expect(places((await memory.def("store.cc:5")).items[0].overrides)).toEqual(["store.cc:3"]);
  expect(names(await memory.orphans())).toEqual(["db.Disk.unused"]);
  expect((await memory.shard(".")).text).toMatch(/store\.h +\d+ +(Store, Disk|Disk, Store)$/m);
});

test("C++: removing a definition reaches the callers of the prototype that is left", async () => {
  const { memory, root } = await repository(STORE);
  rmSync(join(root, "store.cc"));
  const changed = await memory.changed();
  expect(names(changed)).not.toContain("db");
  expect(places(changed.impact)).toContain("main.cc:3");
});

test("Java: an override is of one overload, and a type that is gone shows where it is still named", async () => {
  const files = sources({
    "Writer.java": `
      class Writer<T> {
        void value(boolean flag) {}
        void value(@Nullable Map<String, T> map) {}
        void value(T item, int times) {}
      }`,
    "Tree.java": `
      class Tree extends Writer<String> {
        void value(final java.util.Map<String, String> all) {}
        void value(String item, int times) {}
        void copy(Limits limits) {}
      }`,
    "Limits.java": "class Limits {}",
  });
  const { memory, root, write } = await repository(files);
  const { items } = await memory.def("Writer.value");
  expect(items.map(({ overriddenBy }) => places(overriddenBy))).toEqual([
    [],
    ["Tree.java:2"],
    ["Tree.java:3"],
  ]);

  rmSync(join(root, "Limits.java"));
  write({ "Writer.java": files["Writer.java"].replace("int times", "long times") });
  expect(places((await memory.changed()).impact)).toEqual(["Tree.java:3", "Tree.java:4"]);
});

test("Rust: a type's own method overrides nothing, and an edited unit test is one to run", async () => {
  const text = sources({
    text: `
      pub trait Like { fn insert(&self); }
      pub struct Table;
      impl Table { pub fn insert(&self) {} }
      impl Like for Table { fn insert(&self) {} }
      mod tests {
          fn counts() { assert!(true); }
      }`,
  }).text;
  const { memory, write } = await repository({ "Cargo.toml": '[package]\nname = "a"', "src/lib.rs": text });
  expect(places((await memory.def("Like::insert")).items[0].overriddenBy)).toEqual(["src/lib.rs:4"]);
  expect(names(await memory.def("crate::Table"))).toEqual(["Table"]);

  write({ "src/lib.rs": text.replace("true", "1 > 0") });
  expect((await memory.changed()).impact.tests.items.map(({ path }) => path)).toEqual(["src/lib.rs"]);
});

test("Go: a method may be named as a stack trace names it", async () => {
  const { memory } = await project({
    "shop/cart.go":
      "package shop\ntype Cart struct{}\nfunc (c *Cart) Total() {}\nfunc Pay(c *Cart) { c.Total() }",
  });
  for (const name of ["(*Cart).Total", "shop.(*Cart).Total"])
    expect(places(await memory.impact(name))).toEqual(["shop/cart.go:4"]);
});

test("PHP: a name with its namespace is a symbol and no path", async () => {
  const { memory } = await project({
    "app/Cart.php": "<?php\nnamespace App;\nclass Cart { function total() {} }",
    "app/pay.php": "<?php\nfunction pay(App\\Cart $cart) { $cart->total(); }",
  });
  expect(places(await memory.impact("App\\Cart::total"))).toEqual(["app/pay.php:2"]);
  const { items } = await memory.cite({
    text: "`App\\Cart`, `\\App\\Cart::total()`, `App\\Basket`, `Cart::class`",
  });
  expect(items.map(({ citation, status }) => `${status} ${citation}`)).toEqual([
    "wrong App\\Basket",
    "unchecked Cart::class",
    "right App\\Cart",
    "right \\App\\Cart::total()",
  ]);
});

test("Ruby: hooks, and classes that a superclass registers, are no orphans", async () => {
  const { memory } = await project(
    sources({
      "shop.rb": `
        class Command
          def self.inherited(base) = puts(base)
          def initialize; end
          def method_missing(name) = name
          def <=>(other) = 0
          def forgotten; end
        end
        class Clean < Command; end
        class AddUsers < ActiveRecord::Migration; end`,
    }),
  );
  expect(names(await memory.orphans())).toEqual(["Command.forgotten"]);
  expect(names(await memory.def("Command.new"))).toEqual(["Command.initialize"]);
});

test("a Go interface that each platform declares anew asks only for its own methods", async () => {
  const { memory } = await project({
    "port_linux.go": "package p\ntype Port interface { Close() }\n",
    "port_windows.go": "package p\ntype Port interface { Close(); Flush() }\n",
    "pipe.go": "package p\ntype Pipe struct{}\nfunc (Pipe) Close() {}\n",
  });
  expect((await memory.def("Pipe")).items[0].supertypes.items).toMatchObject([{ path: "port_linux.go" }]);
});
