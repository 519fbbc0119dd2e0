import { expect, test } from "vitest";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";
import { expectCalls } from "../support/project.js";

test("attributes, keyword arguments, patterns and names in strings", async () => {
  await expectMarkedUses("Cart.size Point.x Color.RED Color.label LIMIT Shelf", {
    "shop.py": `
      from dataclasses import dataclass
      from enum import Enum
      __all__ = ["‹import›LIMIT"]
      __all__ += ["‹import›Shelf"]
      LIMIT = 1
      class Cart:
          def __init__(self, size):
              self.‹write›size = size
          def grow(self):
              self.‹write›size += 1
      class Gift(Cart):
          def empty(self):
              self.‹write›size = 0
      @dataclass
      class Point:
          x: int
      class Color(Enum):
          RED = 1
          def label(self): ...
      class Shelf:
          class Slot: ...`,
    "page.py": `
      import dataclasses
      from typing import Literal
      from shop import *
      def move(x): ...
      def page(p: Point, slot: "‹type›Shelf.Slot", color: Literal[Color.‹read›RED], other):
          Cart(size=1).‹read›size
          move(x=Point(‹write›x=1))
          dataclasses.replace(p, ‹write›x=2)
          other.make(‹write?›x=3)
          [x for x in other if (size := x)]
          if isinstance(‹read›LIMIT, int):
              print(f"{‹read›LIMIT}")
          match other:
              case Point(‹read›x=x) as found:
                  return found.‹read›x + other.‹read›x + x
              case Color.‹read›RED:
                  return Color.‹read›RED.‹call›label()`,
  });
});

test("the fields of models, and the keys of typed and constant dictionaries", async () => {
  const memory = await expectMarkedUses("Book.title Row.cents RATES.north", {
    "models.py": `
      from typing import TypedDict
      from django.db import models
      class Book(models.Model):
          title = models.CharField(db_column="heading")
      class Row(TypedDict):
          cents: int
      class Sale(Row):
          day: int
      RATES = {"‹write›north": 1, "south": 2}
      DEFAULTS = {"‹write?›title": ""}`,
    "views.py": `
      from models import *
      def save(rows: list[Row]): ...
      def view(sale: Sale, plain: dict) -> Row:
          Book(‹write›title="a")
          Book.objects.filter(‹read Book.title›title__startswith="a").update(‹write›title="b")
          Shop.objects.filter(book__‹read?›title="a")
          sale["‹write›cents"] = sale.get("‹read›cents") + RATES["‹read›north"]
          save([Row(‹write›cents=1), {"‹write›cents": 2}])
          plain["cents"]
          return {"‹write›cents": 3}`,
    "report.sql": "SELECT heading FROM books;",
  });
  expect(await mentionsOf(memory, "Book.title")).toEqual(["report.sql:1"]);
  expect(await mentionsOf(memory, "Row.cents")).toEqual(["views.py:9"]);
});

test("a mixin's method is a guess where a dependency's class comes first", async () => {
  const memory = await expectCalls({
    "views.py": `
      from lib import Base, View
      class Mixin(Base):
          def save(self): ...
      class Late(View, Mixin): ...
      class Early(Mixin, View): ...
      class Shared(Mixin, Base): ...
      class Failure(Exception, Mixin): ...
      def run(late: Late, early: Early, shared: Shared, failure: Failure):
          late.save()
          early.save()  # → Mixin.save
          shared.save()  # → Mixin.save
          failure.save()  # → Mixin.save
      class Job:
          def __init__(self):
              self.work = run
          def start(self):
              self.work()  # → Job.work, run`,
  });
  expect((await memory.callers("Mixin.save")).possible.items.map(({ line }) => line)).toEqual([9]);
});
