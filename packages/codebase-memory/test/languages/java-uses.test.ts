import { expect, test } from "vitest";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";
import { expectCalls } from "../support/project.js";

test("fields, record components, enum constants and annotation elements", async () => {
  const memory = await expectMarkedUses("Cart.size Point.x Point.y Color.RED Retry.times Cart.MAX Outer", {
    "shop/Cart.java": `
      package shop;
      public class Cart {
        @Column(nullable = false, name = "n_items") protected int size;
        public static final int MAX = 3;
        Cart(int size) { this.‹write›size = size; }
      }
      record Point(int x, int ‹write›y) {
        public int y() { return ‹read›y + ‹read›x; }
      }
      enum Color { RED }
      enum Wine { RED }
      @interface Retry { int times() default Cart.‹read›MAX; }
      class Outer { static class Inner {} }`,
    "shop/Page.java": `
      package shop;
      import static shop.Cart.‹import›MAX;
      import shop.‹import›Outer.Inner;
      class Page extends Cart {
        @Retry(‹write›times = ‹read›MAX)
        int show(Point p, Color color, Wine wine, Object o, ‹type›Outer.@Marked Inner inner) {
          switch (color) { case ‹read›RED: int size = 1; }
          switch (wine) { case RED -> {} }
          switch (‹read›size) { case ‹read›MAX: }
          if (o instanceof Integer size) return size;
          size: for (;;) break size;
          run(size -> size);
          return ‹read›size + p.‹call›x() + p.‹call›y() + Lib.load().‹read?›size;
        }
        static Cart make(int size) { return new Cart(size) { int get() { return ‹read›size; } }; }
      }`,
    "report.sql": "SELECT n_items FROM carts;",
  });
  expect(await mentionsOf(memory, "Cart.size")).toEqual(["report.sql:1"]);
});

test("a call of what Lombok generates is a use of the field", async () => {
  const memory = await expectMarkedUses("Order.cents Order.paid Order.tags Base.id Note.text Note.hidden", {
    "Order.java": `
      import lombok.*;
      @SuperBuilder class Base { @Getter long id; }
      @Data @With @SuperBuilder(toBuilder = true)
      class Order extends Base {
        Buyer buyer;
        int cents;
        boolean paid;
        @Singular List<String> tags;
        void setPaid(boolean value) {}
      }
      @Getter @Setter @Accessors(fluent = true) @Builder(setterPrefix = "with")
      class Note { String text; @Getter(AccessLevel.NONE) int hidden; }
      class Buyer { boolean isLocal() { return true; } int getCents() { return 0; } }`,
    "Fees.java": `
      class Fees {
        int fee(Order o, Note note) {
          o.‹write Order.cents›setCents(o.getBuyer().getCents());
          o.setPaid(o.‹write Order.cents›withCents(1).‹read Order.paid›isPaid());
          Order.builder().‹write›id(1).‹write›cents(2).‹write Order.tags›tag("a").build().‹read Base.id›getId();
          o.toBuilder().‹write›paid(true);
          note.‹write›text("a").‹read›text();
          Note.builder().‹write Note.text›withText("a");
          sum(Order::‹read Order.cents›getCents);
          return o.getBuyer().isLocal() ? 0 : o.‹read Order.cents›getCents();
        }
      }`,
  });
  const callers = async (name: string) => (await memory.callers(name)).items.map(({ from }) => from);
  expect(await callers("isLocal")).toEqual(["Fees.fee"]);
  expect(await callers("Order.getCents")).toEqual(["Fees.fee"]);
  expect((await memory.uses("Order.java:6")).definitions.items[0].qualifiedName).toBe("Order.cents");
});

test("a method that a dependency's class may have is not taken for an outer class's or an interface's", async () => {
  const memory = await expectCalls({
    "Page.java": `
      import org.lib.Widget;
      interface Closing { default void close() {} void open(); }
      class Page {
        void draw() {}
        int size() { return 0; }
        abstract class Button extends Widget implements Closing {
          void click() {
            draw();
            close();
            open(); // → Closing.open
            Page.this.draw(); // → Page.draw
          }
        }
        class Rows extends java.util.AbstractList<String> {
          void add() {
            draw(); // → Page.draw
            size();
          }
        }
      }`,
  });
  expect((await memory.callers("Page.draw")).possible.items.map(({ line }) => line)).toEqual([8]);
});
