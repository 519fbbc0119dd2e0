import { expect, test } from "vitest";
import { commandsOn } from "../support/commands.js";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";
import { sources } from "../support/project.js";

test("finds the uses of fields, variants and named closures", async () => {
  const memory = await expectMarkedUses("Cart.size Shape.Round Shape.Round.radius LIMIT run.twice", {
    "Cargo.toml": '[package]\nname = "shop"\n',
    "wire.json": '{ "qty": 1 }',
    "src/size.rs": "pub fn zero() -> u32 { 0 }",
    "src/other.rs": "use crate::size;\nfn one() -> u32 { crate::size::zero() + size::zero() }",
    "src/lib.rs": `
      mod other;
      mod size;
      const LIMIT: usize = 3;
      pub struct Cart {
          #[serde(rename = "qty")]
          pub size: u32,
      }
      struct Crate { size: u32 }
      enum Shape {
          #[error("{‹read›radius} wide")]
          Round { radius: u32 },
          Flat,
      }
      macro_rules! grow { ($size:expr, $it:expr) => { $it.‹write?›size += $size } }

      impl Cart {
          fn new(size: u32) -> Self { Self { ‹write›size } }
          fn parts(&self) { let Self { ‹read›size } = self; drop(size); }
      }
      fn run(mut cart: Cart, other: Crate, shape: Shape) {
          cart.‹write›size = other.size + size::zero();
          let copy = Cart { ‹write›size: 1, ..cart };
          let Cart { ‹read›size: count } = copy;
          let size = Crate { size: count }.size;
          let twice = |size: u32| { fn inner() {} size * 2 };
          ‹call›twice(1);
          [1].map(‹read›twice);
          'size: loop { break 'size; }
          match shape { Shape::‹read›Round { ‹read›radius } => radius, Shape::Flat => 0 };
          println!("{size} {‹read›LIMIT} {:‹read›LIMIT$} {}", 1, cart.‹read›size);
          println!("{radius}", radius = 1);
          assert_eq!(vec![Cart { ‹write›size }], mystery().‹read?›size);
          assert!(matches!(shape, Shape::‹read›Round { ‹read›radius: 1 }));
          get!(cart, ‹read?›size);
      }`,
  });
  expect(await mentionsOf(memory, "Cart.size")).toContain("wire.json:1");
  // An item inside a closure is named after the function around both.
  expect((await memory.uses("run.inner")).definitions.total).toBe(1);
});

test("a use of an item is a possible use of its variant for another platform", async () => {
  await expectMarkedUses("src/lib.rs:5 src/windows.rs#open", {
    "Cargo.toml": '[package]\nname = "shop"\n',
    "src/unix.rs": "pub fn open() {}",
    "src/windows.rs": "pub fn open() {}",
    "src/lib.rs": `
      #[cfg(unix)] #[path = "unix.rs"] mod sys;
      #[cfg(windows)] #[path = "windows.rs"] mod sys;
      #[cfg(unix)] fn pid() {}

      #[cfg(windows)] fn pid() {}
      fn run() { ‹call? src/lib.rs:5›pid(); sys::‹call? src/windows.rs#open›open(); }`,
  });
});

test("callers counts the uses of a field that is never called", async () => {
  const { text } = await commandsOn(
    sources({
      "lib.rs": `
        struct Builder { x: u8 }
        impl Builder {
            fn x(mut self, x: u8) -> Self { self.x = x; self }
        }`,
    }),
  );
  const answer = await text("callers", { symbol: "Builder.x" });
  expect(answer).toMatch(/^lib.rs:1 .*: 1 use, no calls$/m);
  expect(answer).toMatch(/^lib.rs:3 .*: 0 callers$/m);
});

test("the uses of a method that an operator calls are a lower bound", async () => {
  const memory = await expectMarkedUses("Sum.add", {
    "lib.rs": `
      struct Sum;
      impl std::ops::Add for Sum { fn add(self, other: Sum) -> Sum { other } }
      fn run(sum: Sum) -> Sum { sum.‹call›add(Sum) + Sum }`,
  });
  expect((await memory.uses("Sum.add")).lowerBound).toBe(true);
});
