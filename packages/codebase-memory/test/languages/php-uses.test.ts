import { expect, test } from "vitest";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";

test("finds the uses of properties, promoted parameters, enum cases and named closures", async () => {
  const memory = await expectMarkedUses("Cart.size Cart.total Cart.count Cart.grow Mode.Fast run.twice", {
    "wire.json": '{ "qty": 1 }',
    "Cart.php": `
      <?php
      enum Mode { case Fast; case Slow; }
      trait Resets { function reset() { $this->‹write?›total = new Box(0); } }
      class Box { function __construct($size) {} }
      class Cart {
        use Resets;
        #[ORM\\Column(name: 'qty')]
        public $total;
        public static $count = 0;
        function __construct(public int $size) { self::$‹write›count++; $this->‹write›total = $size; }
        function grow() { return [$this, '‹read›grow']; }
      }`,
    "run.php": `
      <?php
      function run(Cart $cart, $other, $size) {
        $made = new Cart(‹write›size: $size);
        $box = new Box(size: run(size: 1));
        [$cart->‹write›size, $total] = [$other->‹read?›size, Cart::$‹read›count];
        $twice = function ($size) use (&$‹read›twice) { return $‹call›twice($size); };
        echo "$cart->‹read›size {$cart->‹read›total} $size", $‹call›twice(1), Mode::‹read›Fast;
      }`,
  });
  expect(await mentionsOf(memory, "Cart.total")).toContain("wire.json:1");
});

test("a function, a method or a class that is written in another case is a possible use", async () => {
  await expectMarkedUses("Cart Cart.addItem makeCart", {
    "cart.php": `
      <?php
      class Cart { public $additem; function addItem() {} function cart() {} }
      function makeCart() {}
      function run(‹type? Cart›CART $cart) {
        (new ‹call? Cart›cart())->‹call? Cart.addItem›AddItem($cart->additem, $cart->cart(), ‹call? makeCart›makecart());
        $makecart = cart() . "additem";
      }`,
  });
});

test("Eloquent's scopes and accessors have possible uses, and so has a name after a # in a template", async () => {
  await expectMarkedUses("Post.scopeVisible Post.getFullNameAttribute Post.number", {
    "Post.php": `
      <?php
      class Post extends Model {
        function scopeVisible($query) {}
        function getFullNameAttribute() {}
        function number() {}
      }
      Post::‹call? Post.scopeVisible›visible()->first()->‹read? Post.getFullNameAttribute›full_name;`,
    "post.blade.php": "<h1>#{{ $post->‹call?›number() }}</h1> {{-- $post->number() --}}",
  });
});
