import { expect, test } from "vitest";
import { expectCalls } from "../support/project.js";

test("finders, associations, mailers, jobs and factories lead to a project's classes", async () => {
  const memory = await expectCalls({
    "app/shop.rb": `
      class Buyer < ActiveRecord::Base
        has_many :orders
        has_many :sellers, through: :orders, source: :clerk
        def greet; end
      end
      class Order < ActiveRecord::Base
        belongs_to :clerk, class_name: "Buyer"
        scope :due, -> { where(paid: false) }
        def pay; end
      end
      class ReceiptMailer < ActionMailer::Base
        def receipt; end
      end
      class PayJob < ActiveJob::Base
        def perform; end
      end

      Order.select(:id).merge(other).due.first_or_create.pay # → Order.due, Order.pay
      Order.find_in_batches { |batch| batch.each(&:pay) } # → Order.pay
      Buyer.find(1).orders.due[0].clerk.greet # → Buyer.orders, Order.due, Order.clerk, Buyer.greet
      Buyer.take!.sellers.last.greet # → Buyer.sellers, Buyer.greet
      ReceiptMailer.with(to: 1).receipt.deliver_later # → ReceiptMailer.receipt
      PayJob.set(wait: 1).perform_later # → PayJob.perform
      "Order".constantize.find(1).pay # → Order.pay
      Order.pluck(:id).first.pay`,
    "spec/factories.rb": `
      FactoryBot.define do
        factory :order do
          factory :large_order do
          end
        end
        factory :clerk, class: "Buyer"
      end`,
    "spec/order_spec.rb": `
      create(:large_order).pay # → app/shop.rb#Order.pay
      FactoryBot.build_list(:clerk, 2).first.greet # → app/shop.rb#Buyer.greet
      create(:other).pay`,
  });

  const { possible } = await memory.callers("Order.pay");
  expect(possible.items.map(({ path }) => path)).toEqual(["app/shop.rb", "spec/order_spec.rb"]);
});
