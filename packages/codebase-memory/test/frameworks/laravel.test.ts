import { expect, test } from "vitest";
import { expectCalls } from "../support/project.js";

test("finders, builders, scopes, relations, the container and facades lead to a project's classes", async () => {
  const memory = await expectCalls({
    "shop.php": String.raw`
      <?php
      namespace App;
      use Illuminate\Database\Eloquent\{Builder, Model};
      use Illuminate\Database\Eloquent\Factories\HasFactory;
      use Illuminate\Database\Eloquent\Relations\HasMany;

      class Buyer extends \Illuminate\Foundation\Auth\User {
        function orders(): HasMany { return $this->hasMany(Order::class)->latest(); }
        function greet() {}
      }
      class Order extends Model {
        use HasFactory;
        function buyer() { return $this->belongsTo('App\Buyer'); }
        function scopeDue($query) { return $query->where('paid', false); }
        #[Scope]
        protected function large(Builder $query): void {}
        function pay() {}
        function delete() {}
      }
      class Till { function close() {} }
      class Tills extends \Illuminate\Support\Facades\Facade {
        static function getFacadeAccessor() { return Till::class; }
      }
      function open(): Builder { return Order::query(); }

      Order::findOrFail(1)->buyer->greet(); // → Buyer.greet
      Order::due()->where('a', 1)->first()->pay(); // → Order.scopeDue, Order.pay
      Order::large()->large()->first()->pay(); // → Order.large, Order.pay
      open()->where(fn ($query) => $query->due())->get()[0]->pay(); // → open, Order.scopeDue, Order.pay
      Buyer::first()->orders()->due()->create()->pay(); // → Buyer.orders, Order.scopeDue, Order.pay
      foreach (Buyer::first()->orders->sortBy('a') as $order) $order->pay(); // → Order.pay
      Order::all()->each(function ($each) { $each->pay(); }); // → Order.pay
      Order::factory()->create()->pay(); // → Order.pay
      app(Till::class)->close(); // → Till.close
      app()->make(Till::class)->close(); // → Till.close
      auth()->user()->greet(); // → Buyer.greet
      Tills::close(); // → Till.close
      Order::where('a', 1)->delete();`,
  });

  const { items } = await memory.uses("Buyer.orders");
  expect(items.map(({ line }) => line)).toEqual([30, 31]);
});
