import { expect, test } from "vitest";
import { expectCalls, symbolsOf } from "../support/project.js";

test("finds each kind of definition", async () => {
  const text = `
    module Shop
      LIMIT = 3
      Point = Struct.new(:x) do
        def norm; end
      end
      class Cart::Line < Base
        attr_accessor :count
        def self.parse; end
        class << self
          def load; end
        end
        private def <=>(other) = 0
        alias_method :size, :count
        define_method(:empty?) { true }
        belongs_to :cart
      end
    end
    def main; end`;
  expect(await symbolsOf("shop.rb", text)).toEqual([
    "namespace Shop",
    "constant Shop.LIMIT",
    "struct Shop.Point",
    "property Shop.Point.x",
    "method Shop.Point.norm",
    "class Shop.Cart.Line",
    "property Shop.Cart.Line.count",
    "property Shop.Cart.Line.count=",
    "method Shop.Cart.Line.parse",
    "method Shop.Cart.Line.load",
    "method Shop.Cart.Line.<=>",
    "method Shop.Cart.Line.size",
    "method Shop.Cart.Line.empty?",
    "property Shop.Cart.Line.cart",
    "function main",
  ]);
});

test("follows constants, reopened classes, mixins and super", async () => {
  const memory = await expectCalls({
    "lib/shop/cart.rb": `
      module Shop
        class Line; def total; end; end
        class Base
          class Error; end
          def self.build = new # → Shop.Base
          def save; end
        end
        class Cart < Base
          prepend Audited
          include First, Second
          extend Finders
          attr_accessor :line
          def self.build = super # → Shop.Base.build
          def self.total; end
          def initialize
            @line = Line.new # → Shop.Line
            yield self
          end
          def save
            super # → lib/shop/mixins.rb#Shop.First.save
          end
          def check(unknown)
            Error.new # → Shop.Base.Error
            ::Line.new # → lib/line.rb#Line
            line.total # → Shop.Cart.line, Shop.Line.total
            self.line = @line.total # → Shop.Cart.line=, Shop.Line.total
            self.class.total # → Shop.Cart.total
            total # → lib/shop/more.rb#Shop.Cart.total
            total = 1
            total
            unknown.total
            JSON.parse("").total
            [@line].each { |each| each.total } # → Shop.Line.total
            [@line].map(&:total) # → Shop.Line.total
            <<~TEXT
              #{send(:save)} → lib/shop/mixins.rb#Shop.Audited.save
            TEXT
          end
        end
      end`,
    "lib/shop/more.rb": `class Shop::Cart; def total; end; end`,
    "lib/line.rb": `class Line; def total; end; end`,
    "lib/shop/mixins.rb": `
      module Shop
        module Audited; def save; end; end
        module First; def save; end; end
        module Second
          def self.included(base) = base.extend(ClassMethods)
          module ClassMethods; def lent; end; end
          def save; end
        end
        module Finders; def find; end; end
        module Text
          module_function
          def slug; end
        end
      end`,
    "lib/helper.rb": `def helper; end`,
    "lib/stranger.rb": `def stranger; end`,
    "spec/patch.rb": `class Shop::Cart; def find; end; def self.find; end; end`,
    "run.rb": `
      require "shop/cart"
      require_relative "lib/helper"
      Shop::Cart.find # → lib/shop/mixins.rb#Shop.Finders.find
      Shop::Cart.lent # → lib/shop/mixins.rb#Shop.Second.ClassMethods.lent
      Shop::Text.slug # → lib/shop/mixins.rb#Shop.Text.slug
      Shop::Cart.new do |cart| # → lib/shop/cart.rb#Shop.Cart
        cart.check 1 # → lib/shop/cart.rb#Shop.Cart.check
        cart.find
      end
      helper # → lib/helper.rb#helper
      stranger`,
  });
  for (const path of ["lib/shop/cart.rb", "lib/helper.rb"])
    expect((await memory.importers(path)).items).toMatchObject([{ path: "run.rb" }]);
  expect((await memory.callers("stranger")).possible.items).toMatchObject([{ path: "run.rb" }]);
  expect((await memory.callers("Shop::Line#total")).possible.total).toBe(2);
  expect((await memory.callers("Shop::Cart#initialize")).items).toMatchObject([{ path: "run.rb" }]);
});

test("follows a Rails application, which requires nothing", async () => {
  const memory = await expectCalls({
    "app/models/application_record.rb": `class ApplicationRecord < ActiveRecord::Base; end`,
    "app/models/concerns/archivable.rb": `
      module Archivable
        extend ActiveSupport::Concern
        included { scope :archived, -> { where(archived: true) } }
        class_methods { def purge; end }
      end`,
    "app/models/user.rb": `
      class User < ApplicationRecord
        has_many :replies
        def greet; end
      end`,
    "app/models/reply.rb": `
      class Reply < ApplicationRecord
        include Archivable
        belongs_to :author, class_name: "User"
        delegate :greet, to: :author # → app/models/user.rb#User.greet
        before_save :tidy
        after_save { tidy } # → Reply.tidy
        def tidy = limit # → Reply.limit
        class_attribute :limit
      end`,
    "app/controllers/admin/users_controller.rb": `
      class Admin::UsersController < ApplicationController
        def load = @user = User.where(id: 1).first
        def show
          Reply.purge # → app/models/concerns/archivable.rb#Archivable.ClassMethods.purge
          replies = @user.replies # → app/models/user.rb#User.replies
          replies.archived.each do |reply| # → app/models/concerns/archivable.rb#Archivable.ClassMethods.archived
            reply.author.greet # → app/models/reply.rb#Reply.author, app/models/user.rb#User.greet
          end
        end
      end`,
    "app/views/users/show.html.erb": `
      <h1>User.new <%# User.new %> <%%= User.new %></h1>
      <% User.all.each do |user| # each one %><p>
        <%= user.greet -%> → app/models/user.rb#User.greet
      <% end %>`,
    "spec/user_spec.rb": `
      RSpec.describe User do
        let(:user) { described_class.new } # → app/models/user.rb#User
        it { user.greet } # → user, app/models/user.rb#User.greet
      end`,
  });
  expect((await memory.callers("Reply.tidy")).references.items).toMatchObject([{ line: 5 }]);
});
