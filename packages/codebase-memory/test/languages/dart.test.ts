import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectMarkedUses } from "../support/marked-uses.js";
import { expectCalls, project } from "../support/project.js";

test("follows libraries, parts, mixins, extensions, constructors and Flutter's idioms", async () => {
  await expectCalls({
    "pubspec.yaml": "name: shop\n",
    "lib/all.dart": "export 'cart.dart' hide round;\n",
    "lib/money.dart": "int round(int n) => n;\n",
    "lib/cart.dart": `
      import 'money.dart' as money;
      part 'item.dart';
      int round(int n) => n;
      class Base { void log() {} }
      mixin Loud { void log() {} }
      class Cart extends Base with Loud {
        final List<Item> items = [];
        Cart();
        factory Cart.empty() => Cart(); // → Cart
        Future<Item?> load() async => null;
        void visit({int delay = 0, required void Function(Item) action}) => log(); // → Loud.log
      }
      extension Prices on Cart { Item cheapest() => items.first; }
      extension Dates on DateTime { String toJson() => ''; String shortLabel() => ''; }`,
    "lib/item.dart": `
      part of 'cart.dart';
      class Item { int price() => money.round(1); } // → lib/money.dart#round`,
    "lib/page.dart": `
      import 'package:flutter/widgets.dart';
      import 'package:shop/all.dart';
      import 'money.dart';
      final cartProvider = Provider<Cart>((ref) => Cart.empty()); // → lib/cart.dart#Cart.empty
      final byId = Provider.autoDispose.family<Item, int>((ref, id) => throw id);
      class Page extends StatefulWidget { final Cart cart; const Page({super.key, required this.cart}); }
      class _PageState extends State<Page> {
        Future<void> run(Object other, WidgetRef ref) async {
          round(1); // → lib/money.dart#round
          widget.cart.visit(action: (item) => item.price()); // → lib/cart.dart#Cart.visit, lib/item.dart#Item.price
          final item = await context.read<Cart>().load(); // → lib/cart.dart#Cart.load
          item?.price(); // → lib/item.dart#Item.price
          ref.watch(cartProvider)..cheapest(); // → lib/cart.dart#Prices.cheapest
          ref.read(byId(1)).price(); // → byId, lib/item.dart#Item.price
          for (final each in widget.cart.items) each.price(); // → lib/item.dart#Item.price
          if (other is Item) other.price(); // → lib/item.dart#Item.price
          other.price();
          DateTime.now().shortLabel(); // → lib/cart.dart#Dates.shortLabel
          Uri().shortLabel();
          Uri.base.toJson();
          if (other case Cart(:final items)) items[0].price(); // → lib/item.dart#Item.price
        }
      }`,
  });
});

test("finds the uses of fields and enum constants", async () => {
  await expectMarkedUses("Cart.size Mode.fast", {
    "cart.dart": `
      enum Mode { fast, slow }
      class Cart {
        int size;
        Cart({required this.‹write›size});
        Cart.of(int size) : ‹write›size = size;
        String get text => '$‹read›size';
      }
      class Box { int size = 0; }
      void run(Cart cart, Box box, Mode mode, dynamic any) {
        cart.‹write›size = box.size;
        Cart(‹write›size: 1)..‹write›size = 2;
        switch (mode) { case Mode.‹read›fast: any.‹read?›size; }
      }`,
  });
});

test("an edit of an export, of a part's library or of an extension reaches the files that did not change", async () => {
  const { memory, root } = await project({
    "a.dart": "void run() {}",
    "b.dart": "void run() {}",
    "all.dart": "export 'a.dart';",
    "more.dart": "",
    "main.dart": "import 'all.dart'; import 'more.dart'; part 'part.dart';",
    "part.dart": "part of 'main.dart'; void go(String text) { run(); text.shout(); }",
  });
  const targetsAfter = async (path: string, text: string) => {
    writeFileSync(join(root, path), text);
    await memory.index();
    return (await memory.graph()).calls.map(({ to }) => to.path).toSorted();
  };
  expect(await targetsAfter("more.dart", "")).toEqual(["a.dart"]);
  expect(await targetsAfter("all.dart", "export 'b.dart' show run;")).toEqual(["b.dart"]);
  expect(await targetsAfter("main.dart", "import 'a.dart'; import 'more.dart'; part 'part.dart';")).toEqual([
    "a.dart",
  ]);
  expect(await targetsAfter("more.dart", "extension on int { void shout() {} }")).toEqual(["a.dart"]);
  expect(await targetsAfter("more.dart", "extension Loud on String { void shout() {} }")).toEqual([
    "a.dart",
    "more.dart",
  ]);
});

test("another platform's library is possibly used where the default one is", () =>
  expectMarkedUses("open_web.dart#open", {
    "open.dart": "void open() {}",
    "open_web.dart": "void open() {}",
    "main.dart": `
      import 'open.dart' if (dart.library.html) 'open_web.dart';
      void main() { ‹call? open_web.dart#open›open(); }`,
  }));
