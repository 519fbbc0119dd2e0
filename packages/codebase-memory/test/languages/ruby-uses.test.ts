import { test } from "vitest";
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
