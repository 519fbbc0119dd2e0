import { expect, test } from "vitest";
import { expectCalls, project, source, sources } from "../support/project.js";

test("finds each kind of definition through the macros that annotate it", async () => {
  const { memory } = await project({
    "shapes.h": source(`
      #ifndef SHAPES_H
      #define SHAPES_H
      #define SQUARE(x) /* twice */ \\
        ((x) * (x))
      BEGIN_DECLS
      EXPORT(int) area(struct shape FAR *shape);
      API int (count)(void);
      typedef struct { int x; } point;
      typedef int CALLBACK(visit)(point *);
      enum kind { ROUND };
      END_DECLS
      namespace ui {
      class API_EXPORT Foo : public Base {
        Q_OBJECT
       public:
        /** Paints the widget. */
        void draw() const LOCKED(mutex);
       private:
        int size GUARDED_BY(mutex);
      };
      }
      #endif`),
    "base.h": `class Base {};`,
    "main.c": source(`
      static int twice(int);
      const int limit = 3;
      #ifdef _WIN32
      int wmain(void) {
      #else
      int main(void) {
      #endif
        for_each(item, items) { twice(va_arg(list, struct item *)); }
      }
      #if 0
      what's this
      #endif
      local int twice(int x) { return x; }`),
    "foo.cpp": `#include "base.h"\n#include "shapes.h"\nTEST(Foo, Draws) {}`,
  });
  const { symbols } = await memory.graph();
  expect(symbols.map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`)).toEqual([
    "class Base",
    "function Foo.Draws",
    "constant limit",
    "function main",
    "function twice",
    "macro SQUARE",
    "function area",
    "function count",
    "struct point",
    "property point.x",
    "type visit",
    "enum kind",
    "constant kind.ROUND",
    "namespace ui",
    "class ui.Foo",
    "method ui.Foo.draw",
    "property ui.Foo.size",
  ]);
  expect((await memory.stats()).problems).toBe(0);
  expect(symbols.map(({ signature }) => signature)).toEqual(
    expect.arrayContaining([
      "class API_EXPORT Foo : public Base",
      "EXPORT(int) area(struct shape FAR *shape)",
    ]),
  );
  expect((await memory.find("paint widget")).items).toMatchObject([{ name: "draw" }]);
});

test("C: a call leads past its prototype to the definition, and never to another file's static or language", async () => {
  const memory = await expectCalls({
    "include/db/store.h": `
      #include "util.h"
      int open_store(void);
      int from_library(void);
      int pid(void);`,
    "include/db/util.h": `
      #define PATTERN "refs/*"
      static inline int clamp(int x) { return x; }
      #ifdef STRICT
      #define CLAMPED(x) (x)
      #else
      #define CLAMPED(x) clamp(x) // → clamp
      #endif`,
    "src/store.c": `
      #include <db/store.h>
      static void prepare(void);
      int open_store(void) { prepare(); return 0; } // → prepare
      static void prepare(void) {}`,
    "src/unix/pid.c": `int pid(void) { return 1; }`,
    "src/win32/pid.c": `int pid(void) { return 2; }`,
    "tests/stubs.c": `int open_store(void) { return 0; }\nint puts(const char *text) { return 0; }`,
    "script.js": `function strlen() {}\nfunction only_in_script() {}`,
    "src/main.c": `
      #include <stdio.h>
      #include "db/store.h"
      int main(int (*clamp)(int)) {
        open_store(); // → src/store.c#open_store
        from_library(); // → include/db/store.h#from_library
        pid(); // → src/unix/pid.c#pid
        CLAMPED(1); // → include/db/util.h#CLAMPED
        clamp(1);
        prepare();
        puts("x");
        return strlen("x") + only_in_script();
      }`,
  });
  const { possible } = await memory.callers("src/win32/pid.c#pid");
  expect(possible.items).toMatchObject([{ path: "src/main.c", reason: "platform" }]);
  expect((await memory.callers("CLAMPED")).items).toMatchObject([{ to: { line: 6 } }]);
  const importers = await memory.importers("include/db/store.h");
  expect(importers.items.map(({ path }) => path)).toEqual(["src/main.c", "src/store.c"]);
});

test("C++: follows namespaces, classes, overloads, templates and smart pointers, and calls into C", async () => {
  const memory = await expectCalls({
    "log.c": `void log_line(void) {}`,
    "shop.h": `
      extern "C" { void log_line(void); }
      namespace shop {
      struct Item { int price() const; };
      class Base { public: virtual void save() = 0; void touch() {} };
      class API_EXPORT Cart : public Base {
       public:
        Cart(int size = 0);
        void add(const Item& item, int count = 1);
        void add(const char* name) {}
        static std::unique_ptr<Cart> make();
        std::vector<Item*> items;
      };
      template <class T> struct Box { T& get(); };
      }`,
    "shop.cpp": `
      #include "shop.h"
      using namespace shop;
      int Item::price() const { return 1; }
      void Other::Base::save() {}
      namespace shop {
      Cart::Cart(int size) : Base() {} // → shop.h#shop.Base
      void Cart::add(const Item& item, int count) {
        touch(); // → shop.h#shop.Base.touch
        for (auto* each : items) each->price(); // → Item.price
      }
      }`,
    "main.cpp": `
      #include "shop.h"
      namespace s = shop;
      void run(s::Box<s::Item> box, shop::Base* base, std::map<int, shop::Item> byId) {
        auto cart = shop::Cart::make(); // → shop.h#shop.Cart.make
        cart->add(box.get()); // → shop.cpp#shop.Cart.add, shop.h#shop.Box.get
        cart->add("pen"); // → shop.h#shop.Cart.add
        cart->add(unknown());
        cart->items[0]->price(); // → shop.cpp#Item.price
        byId.find(1)->second.price(); // → shop.cpp#Item.price
        base->save(); // → shop.h#shop.Base.save
        shop::Cart other(3); // → shop.h#shop.Cart
        log_line(); // → log.c#log_line
      }`,
  });
  expect((await memory.callers("shop.h#Cart.Cart")).items).toMatchObject([{ path: "main.cpp" }]);
  expect((await memory.callers("shop::Base::touch")).items).toMatchObject([{ path: "shop.cpp" }]);
  expect((await memory.callers("shop.h#Base")).references.items).toContainEqual(
    expect.objectContaining({ from: "shop.Cart" }),
  );
});

test("C: a macro's usual definition wins over one for debugging, and over a name that the macro makes", async () => {
  await expectCalls({
    "util.h": `
      #define OWN(name) lib_##name
      void release(int);
      #ifndef S_ISDIR
      #define S_ISDIR(m) 0
      #endif
      #define DECLARE \\
        void \\
        release(int);`,
    "posix.h": "#define LOCK(m) acquire(m)",
    "win32/compat.h": "#define strcasecmp(a, b) _stricmp(a, b)",
    "tables.h": `
      #include "util.h"
      #include "win32/compat.h"
      #ifndef HAVE_LOCKS
      #define LOCK(m) 0
      #else
      #include "posix.h"
      #endif
      extern const int OWN(sizes)[];`,
    "main.c": `
      #include "tables.h"
      int isFolder(int mode) { return S_ISDIR(mode); }
      int same(char *a) { LOCK(a); return strcasecmp(a, a); } // → posix.h#LOCK
      int size(int at) { return OWN(sizes)[at]; } // → util.h#OWN`,
  });

  const { memory } = await project(
    sources({
      "check.c": `
        #ifdef LIB_DEBUG
        #include <stdlib.h>
        #define CHECK(x) abort()
        #endif
        #ifndef CHECK
        #define CHECK(x)
        #endif
        void run(void) { CHECK(1); }`,
    }),
  );
  expect((await memory.graph()).calls.map(({ to }) => to.line)).toEqual([6]);
});

test("C: a call leads past a macro that only renames its function", async () => {
  await expectCalls({
    "names.h": "#define inflate PREFIX(inflate_)\n#define squeeze lib_squeeze",
    "inflate.c": `
      #include "names.h"
      int inflate(void) { return 0; }
      int one(void) { return inflate(); } // → inflate
      int other(void) { return squeeze(); } // → names.h#squeeze`,
  });
});

test("C: a call is only possible where the build alone knows which namesake it means", async () => {
  const memory = await expectCalls({
    "paths.h": `
      #if WORD_BITS == 32
      #define LOAD(p) p[0]
      #define NARROW(p) p
      #elif WORD_BITS == 64
      #ifndef SLOW
      #define LOAD(p) p[1]
      #endif
      #endif
      #if __GNUC__ >= 4
      #define LIKELY(x) x
      #else
      #define LIKELY(x) (x)
      #endif
      #ifdef _WIN32
      static void toPosix(char *path) {}
      #else
      #define toPosix(path)
      #endif
      #define LENGTH(p) 0`,
    "main.c": `
      #include "paths.h"
      int load(int *p) { return LOAD(p); }
      int narrow(int p) { return NARROW(p); } // → paths.h#NARROW
      int guess(int p) { return LIKELY(p); } // → paths.h#LIKELY
      void open(char *p) { toPosix(p); } // → paths.h#toPosix`,
    "win32/files.c": `
      #include "../paths.h"
      void openFile(char *p) { toPosix(p); }
      int measure(char *p) { return LENGTH(p); } // → paths.h#LENGTH`,
  });

  expect(JSON.stringify(await memory.callers("LOAD"))).toContain('"reason":"name"');
  expect(JSON.stringify(await memory.callers("toPosix"))).toContain("openFile");
});
