import { expect, test } from "vitest";
import { expectCalls, project, symbolsOf } from "../support/project.js";

test("finds each kind of definition, nested ones included", async () => {
  const text = `
    LIMIT = 3
    registry = {}

    async def fetch():
        def inner(): ...

    class Outer:
        class Inner:
            def deep(self): ...

        @property
        def size(self): ...
    `;
  expect(await symbolsOf("things.py", text)).toEqual([
    "constant LIMIT",
    "variable registry",
    "function fetch",
    "function fetch.inner",
    "class Outer",
    "class Outer.Inner",
    "method Outer.Inner.deep",
    "property Outer.size",
  ]);
});

test("a generic class that is given its type arguments is constructed", () =>
  expectCalls({
    "boxes.py": `
      from typing import Generic, TypeVar
      T = TypeVar("T")
      class Box(Generic[T]):
          def open(self): ...
          def __getitem__(self, key) -> "Door": ...
      class Door:
          def open(self): ...
      def made():
          return Box[int]()  # → boxes.py#Box
      box = made()  # → boxes.py#made
      box.open()  # → boxes.py#Box.open`,
  }));

test("a table that is named like a class still gives its elements", async () => {
  const { memory } = await project({
    "doors.py": `class Door:\n  def open(self): ...\nDoors = {"a": Door}\ndef go(key): Doors[key]().open()`,
  });
  const { items } = await memory.callers("Door.open");
  expect(items.map(({ from }) => from)).toEqual(["go"]);
});

test("follows modules, aliases, relative imports and re-exports, and passes over a decoy", () =>
  expectCalls({
    "src/shop/__init__.py": `from .prices import total\nfrom .tax import *`,
    "src/shop/prices.py": `def total(): ...`,
    "src/shop/tax.py": `def rate(): ...`,
    "src/shop/cart/view.py": `
      from ..prices import total
      from .. import tax
      total()  # → src/shop/prices.py#total
      tax.rate()  # → src/shop/tax.py#rate`,
    "decoy.py": `def total(): ...\ndef rate(): ...`,
    "tests/test_shop.py": `
      import shop.prices
      import shop.prices as p
      from shop import prices, prices as cost, rate, total
      shop.prices.total()  # → src/shop/prices.py#total
      p.total()  # → src/shop/prices.py#total
      prices.total()  # → src/shop/prices.py#total
      cost.total()  # → src/shop/prices.py#total
      total()  # → src/shop/prices.py#total
      rate()  # → src/shop/tax.py#rate`,
  }));

test("never links a library's function or a builtin to a namesake, in any language", async () => {
  const memory = await expectCalls({
    "local.py": `def get(): ...\ndef dumps(): ...`,
    "script.js": `export function len() {}\nexport function mystery() {}`,
    "app.py": `
      import json
      from requests import get
      get()
      json.dumps(len([]))
      mystery()`,
  });
  expect((await memory.callers("mystery")).possible.total).toBe(0);
});

test("follows self, super and cls in method resolution order", () =>
  expectCalls({
    "models.py": `
      class Root:
          def save(self): ...
          def check(self): ...

      class Left(Root): ...

      class Right(Root):
          def save(self): ...

      class Both(Left, Right):
          @classmethod
          def make(cls):
              cls.reset()  # → Both.reset

          @staticmethod
          def reset(): ...

          def save(self):
              super().save()  # → Right.save
              self.check()  # → Root.check`,
  }));

test("follows values through fields, annotations, returns, properties and context managers", () =>
  expectCalls({
    "app.py": `
      from typing import Optional

      class Database:
          def query(self): ...
          def __enter__(self): return self

      class Cache:
          def query(self): ...

      def connect():
          return Database()  # → Database

      class Service:
          def __init__(self, cache: "Cache | None"):
              self.cache = cache
              self.database = connect()  # → connect

          @property
          def primary(self) -> Optional[Database]: ...

          def run(self, caches: list[Cache], anything):
              self.cache.query()  # → Cache.query
              self.database.query()  # → Database.query
              self.primary.query()  # → Database.query
              for cache in caches:
                  cache.query()  # → Cache.query
              with self.database as opened:
                  opened.query()  # → Database.query
              if isinstance(anything, Cache):
                  anything.query()  # → Cache.query
              anything.query()`,
  }));

test("takes a name to mean what was last bound to it", () =>
  expectCalls({
    "app.py": `
      class A:
          def go(self): ...
      class B:
          def go(self): ...
      def go(): ...

      def run(go):
          go()
          thing = A()  # → A
          thing.go()  # → A.go
          thing = B()  # → B
          thing.go()  # → B.go`,
  }));
