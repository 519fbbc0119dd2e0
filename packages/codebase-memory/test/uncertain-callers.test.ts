import { expect, test } from "vitest";
import { project, sources } from "./support/project.js";

const places = ({ items }) => items.map(({ line, reason }) => (reason ? `${line} ${reason}` : line));

test("a call that several overloads or constructors could take is possible, not certain", async () => {
  const { memory } = await project(
    sources({
      "Log.java": `
        class Log {
          Log() {}
          Log(int size) {}
          void put(String text) {}
          void put(float number) {}
          void put(long number) {}
          void run(Unknown thing, Number number, int count) {
            put(thing.get());
            put(number.longValue());
            put(count);
            new Log(1);
            new Thread() { public void run() { start(); } };
          }
          void start() {}
        }`,
    }),
  );
  const ofLong = await memory.callers("Log.java:6");
  expect(places(ofLong)).toEqual([9, 10]);
  expect(places(ofLong.possible)).toEqual(["8 name"]);

  const ofConstructors = await memory.callers("Log.constructor");
  expect([ofConstructors.total, places(ofConstructors.possible)]).toEqual([0, ["11 construction"]]);
  expect((await memory.callers("start")).total).toBe(0);
});

test("callers says so when a subclass or the language itself can call a method", async () => {
  const { memory } = await project(
    sources({
      "models.py": `
        class Base:
            def __init__(self): ...
            def __call__(self): ...
        class Child(Base): ...
        class Own(Base):
            def __init__(self): ...
        Base()
        Child()
        Own()`,
      "app.js": `
        const tools = { run() {} };
        tools["run"]();
        tools.run.call(null);`,
    }),
  );
  const ofInit = await memory.callers("Base.__init__");
  expect([places(ofInit), places(ofInit.possible)]).toEqual([[7], ["8 construction"]]);
  expect((await memory.callers("__call__")).limits).toEqual(["the language can call it without naming it"]);
  expect(await memory.callers("run")).toMatchObject({ total: 2, lowerBound: false });
});

test("coverage names a manifest that does not parse", async () => {
  const { memory } = await project({ "tsconfig.json": "{ broken", "app.ts": `import "@/lib";` });
  expect((await memory.coverage()).items).toMatchObject([
    { path: "tsconfig.json", reason: "broken-manifest" },
  ]);
});

test.each([
  [
    "a.ts",
    "class A { f() {} }\nclass B extends A { f() { super.f(); } }\nclass C extends A { f() {} }\nconst g = (a: A) => a.f();",
  ],
  [
    "A.java",
    "class A { void f() {} }\nclass B extends A { void f() { super.f(); } }\nclass C extends A { void f() {} }\nclass D { void g(A a) { a.f(); } }",
  ],
])("a call through super cannot reach another override, in %s", async (path, text) => {
  const { memory } = await project({ [path]: text });
  expect((await memory.callers("A.f")).items.map(({ via }) => via)).toEqual(["super", "receiver"]);
  expect(places((await memory.callers("C.f")).possible)).toEqual(["4 supertype"]);
  expect(places(await memory.impact("C.f"))).toEqual([4]);
});
