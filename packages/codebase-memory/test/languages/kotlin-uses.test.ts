import { expect, test } from "vitest";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";

test("finds the uses of properties, enum entries and local functions", async () => {
  const memory = await expectMarkedUses(
    "Cart.size Cart.item Base.label Mode.FAST Mode.rank half run.twice run.thrice",
    {
      "wire.json": '{ "qty": 1 }',
      "Cart.kt": `
      package shop
      enum class Mode(val rank: Int) { FAST(‹write›rank = 1), SLOW(2) }
      data class Cart(
          @SerialName("qty")
          var size: Int,
          val item: Any? = null,
      ) {
          fun text() = "$‹read›size \${‹read›size + 1}"
          fun length() = if (‹read›item is String) ‹read›item.length else 0
      }
      val Cart.half: Int get() = ‹read›size / 2
      class Box(size: Int) { val area = size * size }
      open class Base(val label: String)
      class Sub(label: String) : Base(‹write›label = label) {
          init { println(label) }
          fun show() = ‹read›label
      }`,
      "Run.kt": `
      package shop
      fun resize(size: Int) = size
      fun run(cart: Cart, mode: Mode, names: List<String>) {
          cart.‹write›size += cart.‹read›half + names.size
          val made = Cart(‹write›size = resize(size = 1)).copy(‹write›size = 2)
          val box = Box(size = 1)
          val getter = Cart::‹read›size
          fun twice(size: Int) = size * 2
          val thrice = { size: Int -> size * 3 }
          when (mode) { Mode.‹read›FAST -> ‹call›twice(1); else -> ‹call›thrice(1) }
          mystery().‹read?›size
      }`,
    },
  );
  expect(await mentionsOf(memory, "Cart.size")).toContain("wire.json:1");
});

test("a name in the block of `apply` or `with` may belong to a receiver whose type is unknown", async () => {
  await expectMarkedUses("Box.title", {
    "Page.kt": `
      class Box { var title = "" }
      class Page {
          var title = ""
          fun fill() {
              Box().apply { ‹write›title = "a" }
              mystery().apply { ‹write?›title = "b" }
              with(mystery()) { println(‹read?›title) }
              title = "c"
          }
      }`,
  });
});

test("a name in a lambda of an unknown function may belong to any receiver", async () => {
  await expectMarkedUses("Box.title Box.draw Page.title Page.draw", {
    "Page.kt": `
      class Box {
          var title = ""
          fun draw() {}
      }
      fun later(block: () -> Unit) {}
      class Page {
          var title = ""
          fun draw() {}
          fun fill(names: List<String>) {
              mystery().configure { ‹write? Box.title›‹write Page.title›title = "a"; ‹call? Box.draw›‹call Page.draw›draw() }
              mystery().apply { ‹call? Box.draw›‹call? Page.draw›draw(); this.‹write? Box.title›‹write? Page.title›title = "b" }
              later { ‹write Page.title›title = "c"; ‹call Page.draw›draw() }
              names.forEach { ‹write Page.title›title = it }
              Box().apply { mystery().each { ‹call Box.draw›‹call? Page.draw›draw() } }
          }
      }`,
  });
});

test("a property and its accessors are possible uses of one another across Java and Kotlin", async () => {
  await expectMarkedUses("View.title Page.getURLPath Page.setShown", {
    "View.kt": `
      class View(var title: String)
      fun show(page: Page) { page.‹write? Page.setShown›isShown = page.‹read? Page.getURLPath›urlPath != "" }`,
    "Page.java": `
      class Page extends Frame {
        String getURLPath() { return ""; }
        void setShown(boolean shown) {}
        void fill(View view) { view.‹call? View.title›setTitle(view.‹call? View.title›getTitle()); }
      }`,
  });
});

test("a class keeps its members when its constructor starts on a later line", async () => {
  const memory = await expectMarkedUses("Tray.show Tray.size", {
    "Tray.kt": `
      class Tray
      @Inject
      internal constructor(val size: Int) {
          fun show() = ‹read›size
      }
      fun run(tray: Tray) {
          tray.‹call›show()
          listen(object : Listener {
              override fun onPick() {}
          })
      }`,
  });
  expect((await memory.uses("onPick")).lowerBound).toBe(true);
});
