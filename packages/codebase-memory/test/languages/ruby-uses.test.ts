import { expect, test } from "vitest";
import { expectMarkedUses } from "../support/marked-uses.js";

test("finds the uses of instance variables, class variables and attributes", async () => {
  await expectMarkedUses("Cart.@size Cart.@@count Cart.label", {
    "cart.rb": `
      class Cart
        attr_accessor :size
        attr_reader :label
        ‹write›@@count = 0
        def initialize(size)
          ‹write›@size, other = size, 1
          ‹write›@@count += 1
        end
        def text = "#{‹read›@size} #{send(:‹call›label)}"
        def label=(label); ‹write Cart.label›@label = label; end
      end
      class Gift < Cart
        def empty; ‹write›@size = nil; end
      end
      class Box
        def initialize; @size = 1; end
      end`,
    "run.rb": `
      cart = Cart.new(1)
      cart.‹write Cart.@size›size = cart.‹read Cart.@size›size
      cart.‹write›label = [cart].map(&:‹call›label)`,
    "page.erb": "<%= ‹read?›@size %>",
  });
});

test("finds the uses of the members of a Struct or a Data class", async () => {
  await expectMarkedUses("Point.x Money.cents", {
    "point.rb": `
      Point = Struct.new(:x, :y, keyword_init: true)
      Money = Data.define(:cents)
      point = Point.new(‹write›x: 1, y: 2)
      point.‹write›x = point.‹call›x
      money = Money.new(‹write›cents: 1).with(‹write›cents: 2)
      case money
      in Money(‹read›cents: 2) then [1].each { |x| x }
      end`,
  });
});

test("a variable is shared by every opening, ancestor and mixin of its object", async () => {
  const memory = await expectMarkedUses(
    "gift.rb#Gift.@size gift.rb#Gift.@note gift.rb#Gift.wrap gift.rb#Gift.twice",
    {
      "base.rb": `
      class Base < Framework::Record
        def clear; ‹write? gift.rb#Gift.@size›@size = 0; end
        def text = [‹read? gift.rb#Gift.@note›@note, ‹call? gift.rb#Gift.wrap›wrap]
      end
      module Sized
        def grow; ‹write? gift.rb#Gift.@size›@size = 2; end
      end
      class Box
        def clear; @size = 0; end
      end`,
      "gift.rb": `
      class Gift < Base
        include Sized
        def fill
          ‹write gift.rb#Gift.@size›@size = "a size"
          ‹write gift.rb#Gift.@note›@note = 1
        end
        def wrap = 1
        def twice = 2
      end`,
      "more.rb": `
      class Gift
        def empty; ‹write? gift.rb#Gift.@size›@size = nil; end
        def twice = 3
        def run = ‹call? gift.rb#Gift.twice›twice
      end`,
    },
  );
  const names = async (found) => (await found).items.map(({ qualifiedName }) => qualifiedName);
  expect(await names(memory.file("gift.rb"))).toEqual(["Gift", "Gift.fill", "Gift.wrap", "Gift.twice"]);
  expect((await memory.uses("gift.rb:4")).definitions.items).toMatchObject([{ name: "fill" }]);
  expect((await memory.uses("a size")).mentions.items).toMatchObject([{ from: "Gift.fill" }]);
});

test("a lambda that a variable or a constant names is a symbol", async () => {
  await expectMarkedUses("run.twice run.half ROUND", {
    "run.rb": `
      ROUND = ->(x) { x.round }
      def run(list)
        twice = ->(x) { x * 2 }
        half = lambda do |x|
          ‹call›half.call(x)
        end
        list.map(&‹read›twice) + ‹call›twice.(1) + ‹call›half[2] + ‹read›ROUND.call(1)
      end
      def other(twice) = twice`,
  });
});

test("a call on an unknown object may use a variable only through its attribute", async () => {
  await expectMarkedUses("Page.@title Page.@size", {
    "page.rb": `
      class Page
        attr_reader :size
        def fill(other)
          ‹write›@title = other.title
          ‹write›@size = other.‹call? Page.@size›size
        end
      end`,
  });
});
