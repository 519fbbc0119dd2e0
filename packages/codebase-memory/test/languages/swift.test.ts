import { expect, test } from "vitest";
import { expectMarkedUses } from "../support/marked-uses.js";
import { expectCalls } from "../support/project.js";

test("follows modules, labels, extensions, protocols and closures, also where the grammar needs a repair", async () => {
  await expectCalls({
    "Kit/Sources/Models/Cart.swift": `
      public struct Item { public func price() -> Int { 1 } }
      public struct List { let id: String }
      public enum Route { case detail(item: Item), home }
      public protocol Priced { func total() -> Int }
      extension Priced { public func doubled() -> Int { total() * 2 } } // → Priced.total
      public class Cart {
        public static let shared = Cart() // → Cart
        public var items: [Item] = []
        public func add(_ item: Item, count: Int = 1) {}
        public func visit(after delay: Int = 0, action: (Item) -> Void) {}
        public func go(to route: Route) {}
        public func load() async throws(Failure) -> Item? { nil }
      }`,
    "Kit/Sources/Models/More.swift": `
      extension Cart: Priced {
        public func total() -> Int { 1 + items[0].price() } // → Kit/Sources/Models/Cart.swift#Item.price
        public func add(named name: String) {}
      }
      extension View { public func cardStyle() -> some View { self } }
      extension String { public func trimmed() -> String { self } }
      extension Array where Element == Item { public func cheapest() -> Item { self[0] } }`,
    "App/Screen.swift": `
      import SwiftUI
      import Models
      struct Row: View { let item: Item; var body: some View { Text("a") } }
      struct Screen: View {
        @Environment(Cart.self) private var cart
        var body: some View {
          List {
            ForEach(cart.items) { item in
              Row(item: item) // → Row
              Text(item.price()).padding().cardStyle() // → Kit/Sources/Models/Cart.swift#Item.price, Kit/Sources/Models/More.swift#View.cardStyle
            }
          }
        }
        func run(name: String, url: URL) async {
          if ready { cart.add(named: name) } // → Kit/Sources/Models/More.swift#Cart.add
          if #available(iOS 17.0, *) { cart.add(other, count: 2) } // → Kit/Sources/Models/Cart.swift#Cart.add
          cart.visit { $0.price() } // → Kit/Sources/Models/Cart.swift#Cart.visit, Kit/Sources/Models/Cart.swift#Item.price
          cart.go(to: .detail(item: other)) // → Kit/Sources/Models/Cart.swift#Cart.go, Kit/Sources/Models/Cart.swift#Route.detail
          Cart.shared.total() // → Kit/Sources/Models/More.swift#Cart.total
          cart.doubled() // → Kit/Sources/Models/Cart.swift#Priced.doubled
          cart.items.cheapest() // → Kit/Sources/Models/More.swift#Array.cheapest
          name.trimmed() // → Kit/Sources/Models/More.swift#String.trimmed
          url.trimmed()
          guard let item = try? await cart.load() else { return } // → Kit/Sources/Models/Cart.swift#Cart.load
          done(.success(()), #selector(tapped), #"a"b"#, item.price()) // → Kit/Sources/Models/Cart.swift#Item.price
        }
      }
      #Preview { Screen() } // → Screen`,
  });
});

test("finds the uses of properties and cases", async () => {
  const memory = await expectMarkedUses("Cart.size Mode.fast", {
    "Cart.swift": `
      enum Mode { case fast, slow }
      struct Cart {
        var size: Int
        var mode: Mode = .‹read›fast
        var text: String { "\\(‹read›size)" }
        func resized(size: Int) -> Cart { Cart(‹write›size: size) }
      }
      struct Box { var size = 0 }
      func run(cart: inout Cart, carts: [Cart], box: Box) {
        cart.‹write›size = box.size
        _ = carts.map(\\.‹read›size)
        if cart.mode == .‹read›fast {}
        switch cart.mode { case .‹read›fast: break; default: break }
        _ = mystery().‹read?›size
      }`,
  });
  expect((await memory.callers("Cart.resized")).total).toBe(0);
});

test("overrides, and conformances in extensions, link a member to the uses of its supertypes", async () => {
  const memory = await expectMarkedUses("Disk.start Disk.label Int.size Note.title", {
    "Types.swift": `
      protocol Saving { var label: String { get } }
      protocol Sized { var size: Int { get } }
      protocol Titled { var title: String { get } }
      class Base { func start() {} }
      class Disk: Base { override func start() {} }
      class Table { func didScroll() {} }
      struct Note { var title = "" }`,
    "More.swift": `
      /**
       This extension saves.
       */
      @MainActor extension Disk: Titled,
        Saving { var label: String { "" } }
      extension Int: Sized { var size: Int { 1 } }
      extension Table: UITableViewDelegate {}
      extension URL: Identifiable { var id: Int { 1 } }
      func run(base: Base, saving: Saving, sized: Sized, titled: Titled) {
        base.‹call?›start()
        print(saving.‹read?›label, sized.‹read?›size, titled.title)
      }`,
  });
  const [disk] = (await memory.def("Disk")).items;
  const [saving] = (await memory.def("Saving")).items;
  expect(JSON.stringify(disk.supertypes)).toMatch(/Saving/);
  expect(JSON.stringify(saving.subtypes)).toMatch(/Disk/);
  for (const name of ["Table.didScroll", "URL.id"]) expect((await memory.uses(name)).lowerBound).toBe(true);
});
