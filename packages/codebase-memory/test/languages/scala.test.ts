import { test } from "vitest";
import { expectMarkedUses } from "../support/marked-uses.js";
import { expectCalls } from "../support/project.js";

test("follows packages, companions, traits, implicit classes and extensions, in Scala 2 and 3", async () => {
  await expectCalls({
    "Cart.scala": `
      package shop.model
      case class Item(name: String) { def price: Int = 1 }
      object Item { def apply(id: Int): Item = Item("a") } // → Item
      trait Base { def log(): Unit = () }
      trait Loud extends Base { override def log(): Unit = () }
      class Cart(val items: List[Item]) extends Base with Loud {
        def visit(delay: Int = 0)(action: Item => Unit)(implicit c: Context): Unit = log() // → Loud.log
      }
      trait Checkout { self: Cart =>
        def pay() = visit()(_.price) // → Cart.visit, Item.price
      }
      object syntax {
        implicit class RichCart(cart: Cart) { def cheapest(): Item = cart.items.head }
      }`,
    "package.scala": `
      package shop
      package object util { def round(n: Int) = n }`,
    "Run.scala": `
      package shop
      import model.{Cart, Item as Thing}
      import shop.model.syntax.*
      import shop.util.round
      extension (cart: Cart) def isEmpty = cart.items.isEmpty
      object Run:
        def run(maybe: Option[Thing], other: Any) =
          val cart = new Cart(Nil) // → Cart.scala#Cart
          round(Thing(1).price) // → package.scala#util.round, Cart.scala#Item.apply, Cart.scala#Item.price
          cart.cheapest() // → Cart.scala#syntax.RichCart.cheapest
          cart.isEmpty // → isEmpty
          maybe.isEmpty
          Thing(mystery())
          for item <- cart.items yield item.price // → Cart.scala#Item.price
          cart.items.zipWithIndex.foreach: (_, at) =>
            val next = at + 1
            round(next) // → package.scala#util.round
          maybe.match
            case Some(item) => item.price // → Cart.scala#Item.price
            case None => 0
          other match
            case found: Cart => found.log() // → Cart.scala#Loud.log
      `,
  });
});

test("finds the uses of a case class's fields and of an enum's cases", async () => {
  await expectMarkedUses("Cart.size Mode.Fast", {
    "Cart.scala": `
      enum Mode { case Fast, Slow }
      case class Cart(size: Int) { def text = s"$‹read›size" }
      class Box(size: Int) { val area = size * size }
      def run(cart: Cart, mode: Mode) = {
        Cart(‹write›size = 1).copy(‹write›size = cart.‹read›size)
        mode match { case Mode.‹read›Fast => mystery().‹read?›size }
      }`,
  });
});

test("vals and anonymous classes' methods are possibly used through what they implement", () =>
  expectMarkedUses("Square.name Shapes.scala#Shape.unit.area", {
    "Shapes.scala": `
      trait Shape { def name: String; def area(): Int }
      object Shape {
        def unit = new Shape { def area() = 1 }
      }
      class Square extends Shape { val name = "" }
      object Use { def run(shape: Shape) = shape.‹call?›name + shape.‹call? Shapes.scala#Shape.unit.area›area() }`,
  }));
