import { test } from "vitest";
import { expectCalls } from "../support/project.js";

test("a dependency that is asked for a type gives a value of it, in each family", { tags: "slow" }, () =>
  expectCalls({
    "shop.ts": `
      import { container, dialogs, get, handlers, http, mock, inject as need, Type } from "tools";
      class Till { close() {} }
      interface Maker<T> { new (): T }
      type Made<T> = abstract new () => T;
      declare function byLiteral<T>(type: new () => T): T;
      declare function byInterface<T>(type: Maker<T>): T;
      declare function byAlias<T>(type: Made<T>): T;
      declare function byField<T>(options: { make: () => T }): T;
      async function run(untyped) {
        container.resolve(Till).close(); // → Till.close
        (await container.getAsync<Till>()).close(); // → Till.close
        need(Till, { optional: true })?.close(); // → Till.close
        mock<Till>().close(); // → Till.close
        byLiteral(Till).close(); // → byLiteral, Till.close
        byInterface(Till).close(); // → byInterface, Till.close
        byAlias(Till).close(); // → byAlias, Till.close
        byField({ make: () => mock<Till>() }).close(); // → byField, Till.close
        dialogs.open(Till).close();
        http.get<Till>("/till").close();
        untyped.get(Till).close();
        handlers.get(Till).close();
        get(Till, "last").close();
        Reflect.get(Till, "last").close();
        container.get(Till).close(); // → Till.close
      }`,
    "shop.py": `
      from tools import injector, select
      class Till:
          def close(self): pass
      injector.get(Till).close()  # → Till.close
      {}.get(Till).close()
      select(Till).close()`,
    "Shop.java": `
      import org.tools.Context;
      class Till { void close() {} }
      class Shop {
        <T> T own(Class<T> type) { return null; }
        void run(Context context) {
          context.getBean("till", Till.class).close(); // → Till.close
          own(Till.class).close(); // → Shop.own, Till.close
          Logger.getInstance(Till.class).close();
          context.getInstance(Till.class).close(); // → Till.close
          context.createQuery("", Till.class).close();
        }
      }`,
    "shop.kt": `
      package shop
      import org.tools.Context
      import org.tools.mockk
      import org.tools.inject
      class Box { fun close() {} }
      val injected by inject<Box>()
      fun shut() = injected.close() // → Box.close
      fun run(context: Context) {
        context.getBean(Box::class.java).close() // → Box.close
        mockk<Box>().close() // → Box.close
      }`,
    "Shop.cs": `
      class Till { public void Close() {} }
      class Lease { public void Close() {} }
      static class Leases { public static Lease Resolve<T>(this IServiceProvider all) => null; }
      class Shop {
        void Run(IServiceProvider all) {
          all.GetRequiredService<Till>().Close(); // → Till.Close
          all.Resolve<Till>().Close(); // → Leases.Resolve, Lease.Close
          all.CreateLogger<Till>().Close();
        }
      }`,
    "shop.php": `
      <?php
      interface Till { function close(); }
      function run(Psr\\Container $all) {
        $all->get(Till::class)->close(); // → Till.close
        resolve(Till::class)->close(); // → Till.close
        $all->getRepository(Till::class)->close();
      }`,
    "shop.rb": `
      class Till
        def close; end
      end
      Container.resolve(Till).close # → Till.close`,
    "shop.go": `
      package shop
      import "example.com/do"
      type Till struct{}
      func (t *Till) Close() {}
      func run(all do.Injector) {
        do.MustInvoke[*Till](all).Close() // → Till.Close
        till, _ := do.Invoke[*Till](all)
        till.Close() // → Till.Close
        plain := do.MustInvoke[Till](all)
        plain.Close() // → Till.Close
      }`,
    "shop.rs": `
      struct Till;
      impl Till { fn close(&self) {} }
      fn run(all: tools::Container, text: &str) -> tools::Outcome {
          all.resolve::<Till>().close(); // → Till.close
          all.get::<Till>().unwrap().close(); // → Till.close
          serde_json::from_str::<Till>(text)?.close(); // → Till.close
          all.channel::<Till>().close();
      }`,
    "shop.cpp": `
      struct Till { void close() {} };
      void run(std::any held) {
        std::any_cast<Till>(held).close(); // → Till.close
      }`,
  }),
);
