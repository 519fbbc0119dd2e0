import { expect, test } from "vitest";
import { commandsOn } from "../support/commands.js";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";
import { source } from "../support/project.js";

test("fields, the keys of literals and named function literals", async () => {
  const memory = await expectMarkedUses("Cart.Size Cart.Limits.Max Gift.Base Base.ID Small fill.grow", {
    "go.mod": "module shop\n",
    "cart/cart.go": `
      package cart
      const Small = 1
      type Base struct{ ID int }
      type Cart struct {
        Size int \`json:"item_count,omitempty" gorm:"column:n_items"\`
        Limits struct{ Max int }
      }
      type Gift struct{ *Base }
      type Box struct{ Size int }
      type Labels map[int]string
      type Carts []*Cart`,
    "main.go": `
      package main
      import ("example.org/lib"; . "shop/cart")
      func fill(c Cart, g Gift, b Box, Size int) {
        c.‹write›Size, b.Size = c.Limits.‹read›Max, Size
        _ = Gift{‹write›Base: &Base{‹write›ID: g.‹read›ID + g.‹read›Base.‹read›ID}}
        _ = map[string][]Cart{"a": {{‹write›Size: Size}}}
        _ = map[Base]Box{{‹write›ID: 1}: {Size: ‹read›Small}}
        _ = Carts{{‹write›Size: 1}}
        _, _ = Labels{‹read›Small: "s"}, [...]string{‹read›Small: "s"}
        _, _ = lib.Options{Size: 1}, lib.Table{‹write?›Small: 1}
        _ = lib.Load(c).‹read?›Size
        for _, row := range []struct{ Size int }{{Size: 1}} { _ = row }
        grow := func() { type step int }
        ‹call›grow()
      Max:
        for { break Max }
      }`,
    "report.sql": "SELECT n_items FROM carts;",
    "page.html": "{{ .item_count }}",
  });
  expect(await mentionsOf(memory, "Cart.Size")).toEqual(["page.html:1", "report.sql:1"]);
  // A local type keeps the name under which notes were anchored to it.
  expect((await memory.graph()).symbols.map(({ qualifiedName }) => qualifiedName)).toContain("fill.step");
});

test("a type implements an interface only if the types of its methods agree", async () => {
  const { text } = await commandsOn({
    "go.mod": "module shop\n",
    "a.go": source(`
      package shop
      import "context"
      type Order struct{}
      type Event struct{}
      type Sale = Order
      type Saver interface { Save(context.Context, Order, Order, map[string]interface{}) (int, error) }
      type Same struct{}
      func (s *Same) Save(ctx context.Context, a, b Order, m map[string]any) (n int, err error) { return }
      type Aliased struct{}
      func (Aliased) Save(_ context.Context, a Sale, b Order, m map[string]any) (int, error) { return 0, nil }
      type Fewer struct{}
      func (Fewer) Save(ctx context.Context) (int, error) { return 0, nil }
      type OtherResult struct{}
      func (OtherResult) Save(ctx context.Context, a, b Order, m map[string]any) error { return nil }
      type OtherType struct{}
      func (OtherType) Save(ctx context.Context, a, b Event, m map[string]any) (int, error) { return 0, nil }
      type Source[T any] interface { Next() T }
      type Orders struct{}
      func (Orders) Next() Order { return Order{} }`),
  });
  const relatives = async (symbol: string) => (await text("def", { symbol })).split("\n  ").slice(1);
  expect(await relatives("Saver")).toEqual(["subtype a.go:7  Same", "subtype a.go:9  Aliased"]);
  expect(await relatives("Source")).toEqual(["subtype a.go:18  Orders"]);
  expect(await relatives("OtherType")).toEqual([]);
});
