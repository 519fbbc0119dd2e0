import { expect, test } from "vitest";
import { expectMarkedUses } from "../support/marked-uses.js";

test("finds the uses of fields and enumerators in C", async () => {
  await expectMarkedUses("cart.size cart.box.width cart.list cart.tally cart.done mode.FAST SLOTS", {
    "cart.h": `
      #define SLOTS 4
      enum mode { FAST, SLOW };
      struct list { int size; };
      struct cart {
        int size;
        struct { int width; } box;
        union { int tally; long big; };
        struct list *list;
        int slots[‹read›SLOTS];
        void (*done)(int size);
      };
      #define GROW(c, width) ((c)->‹write?›size += width)`,
    "cart.c": `
      #include "cart.h"
      #define GET(c, field) ((c)->field)
      #if ‹read›SLOTS > 2
      struct cart one = { .‹write›size = 1, .box = { .‹write›width = 2 }, .box.‹write›width = 3 };
      #endif
      struct cart many[] = { { .‹write›size = 1 }, [‹read›FAST] = { .‹write›tally = 2 } };
      int run(struct cart *c, int size) {
        struct list list = { .size = size };
        c->‹write›size = c->‹read›list->size + c->‹read›tally + sizeof(struct list);
        *c = (struct cart){ .‹write›size = offsetof(struct cart, ‹read›size) };
        c->‹call›done(GET(c, ‹read?›size));
        switch (size) { case ‹read›FAST: goto done; }
      done:
        return mystery()->‹read?›size;
      }`,
  });
});

test("finds the uses of fields, classes and named lambdas in C++", async () => {
  await expectMarkedUses("Cart.size Point.x run.twice Unit", {
    "cart.cpp": `
      struct Point { int x; };
      struct Unit { static int one(); };
      class Cart {
       public:
        Cart(int size) : ‹write›size(size), origin{.‹write›x = 1} {}
        int grow();
        int size = 0;
        Point origin;
      };
      int Cart::grow() { return ++‹write›size + this->‹read›size + ‹type›Unit::one(); }
      Point move(Point from) { return {.‹write›x = from.‹read›x}; }
      void run(Cart &cart) {
        auto twice = [&](int x) { return x * cart.‹read›size; };
        move({.‹write›x = ‹call›twice(1)});
        auto pointer = &Cart::‹read›size;
      }`,
  });
});

test("a call in a function that a macro declares is not hidden", async () => {
  await expectMarkedUses("tick", {
    "a.c": `
      #define HANDLER(n) int n(void)
      static int tick(void) { return 1; }
      HANDLER(read_clock) { return ‹call›tick(); }`,
  });
});

test("a struct's tag and a function of the same name are kept apart", async () => {
  await expectMarkedUses("a.c:1 a.c:2", {
    "a.c": `
      int info(void) { return 0; }
      struct info {
        int size;
      };
      void run(void) { struct ‹type a.c:2›info one; ‹call a.c:1›info(); void *both = ‹read a.c:1›info; }`,
  });
});

test("a field's name is found as a macro's argument, and under its type's other names", async () => {
  const memory = await expectMarkedUses("job_t.link", {
    "job.h": `
      typedef struct job { int link; } job_t;
      typedef struct job task_t;
      typedef task_t chore_t;
      #define GET(c, field) \\
        ((c)->field)
      #define TWICE(field, c) (GET(c, field) * 2)
      #define MAX(a, b) ((a) > (b) ? (a) : (b))`,
    "job.c": `
      #include "job.h"
      int add(int a, int b) { return a + b; }
      int run(job_t *job, int link) {
        TAILQ_REMOVE(all(1, ")"), job, ‹read?›link);
        add(1, link) + MAX(1, link);
        return GET(job, ‹read?›link) + TWICE(‹read?›link, job) + job->‹read›link;
      }`,
  });
  for (const symbol of ["job_t.link", "task_t.link", "chore_t.link"]) {
    expect((await memory.uses(symbol)).definitions.items).toMatchObject([{ qualifiedName: "job.link" }]);
    expect(await memory.codeGraph.resolve([{ symbol }])).toMatchObject([[{ qualifiedName: "job.link" }]]);
  }
});
