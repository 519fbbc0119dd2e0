import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { project, sources } from "./support/project.js";

const names = ({ items }) => items.map(({ qualifiedName }) => qualifiedName);

test("search matches own and qualified names, within a kind or a module", async () => {
  const { memory } = await project({
    "api/users.py": "class UserStore:\n  def get(self): ...\ndef get_user(): ...\ndef größe(): ...",
    "web/users.ts": "export function getUser() {}",
  });
  expect(names(await memory.search("^get_?user$"))).toEqual(["get_user", "getUser"]);
  expect(names(await memory.search("User"))).toEqual(["UserStore", "getUser", "UserStore.get"]);
  expect(names(await memory.search("(?i)USER", { kind: "function", module: "api" }))).toEqual(["get_user"]);
  expect(names(await memory.search(String.raw`^\p{Ll}{5}$`))).toEqual(["größe"]);
  await expect(memory.search("get", { module: "apis" })).rejects.toMatchObject({ hint: "Near matches: api" });
});

test("a pattern that is wrong or would never end is refused, and the engine goes on", async () => {
  const { memory } = await project({ "a.py": `def ${"a".repeat(60)}_(): ...` });
  await expect(memory.search("*foo(")).rejects.toMatchObject({ code: "invalid_pattern", kind: "usage" });
  await expect(memory.search("^(a+)+$")).rejects.toMatchObject({ code: "pattern_too_slow", kind: "usage" });
  expect((await memory.search("^a+_$")).total).toBe(1);
});

test("orphans allows for every use that leaves no traced call", async () => {
  const { memory, text } = await commandsOn(
    sources({
      "ui.tsx": `
        import { Component } from "react";
        export function exported() { return <Badge onClick={passed} />; }
        function Badge() {}
        function passed() {}
        // forgotten is dead.
        function forgotten() { forgotten(); }
        class Panel extends Component { render() {} }
        class Lonely { a() { this.b(); } b() { new Lonely(); } }
        const handlers = { onOpen() {} };
        register(Panel, handlers);`,
      "app.py": `
        import flask
        __all__ = ["listed"]
        def listed(): ...
        @flask.route(
            "/"
        )
        def decorated(): ...
        def main(): ...
        def scripted(): ...
        def tested(): ...
        def public(): ...
        def forgotten(): ...
        class Base:
            def __str__(self): ...
            def hook(self): ...
            def run(self): self.hook(); self.mixed()
            def mixed(self): ...
            def untyped(self): ...
            def _idle(self): ...
        class Mixin:
            def mixed(self): ...
        class Child(Mixin, Base):
            def hook(self): ...
        Child().run()
        print(lambda thing: thing.untyped)`,
      "pyproject.toml": `[project.scripts]\ntool = "app:scripted"`,
      "tests/test_app.py": "from app import tested\ndef test_it(): tested()",
      "NOTES.md": "public() is documented.",
    }),
  );
  expect(await text("orphans")).toMatchInlineSnapshot(`
    "app.py:19  method Base._idle  (1 line)
    ui.tsx:6  function forgotten  (1 line)
    ui.tsx:8  class Lonely  (1 line)
    app.py:11  function public  (1 line, public)
    app.py:12  function forgotten  (1 line, public)
    Left out, though no use was traced: 3 implicit, 3 named in text, 3 override, 1 decorated, 1 entry point, 1 exported. --exported judges exports too.
    These are leads, not a list to delete: computed names, conventions and other projects are not seen."
  `);
  expect(names(await memory.orphans({ exported: true, module: "ui.tsx", kind: "function" }))).toEqual([
    "forgotten",
    "exported",
  ]);

  await memory.index({ calls: false });
  expect(await text("orphans")).toMatch(/^No leads\.\nNote: calls are not indexed/);
});

test("drift says what grew and shrank, and a build that changed nothing adds no entry", async () => {
  const { memory, text, write, remove } = await commandsOn({
    "api/a.py": "def a(): ...\n",
    "web/b.py": "def b(): ...\n",
  });
  expect(await text("drift")).toContain("one build so far");
  await memory.index({ full: true });
  remove(".agent/memory/graph");
  write({ "api/a.py": "def renamed(): ...\n" });
  expect((await memory.drift()).total).toBe(1);

  write({ "api/c.py": "def c(): ...\ndef d(): ...\n" });
  await memory.index({ dryRun: true });
  await memory.stats();
  remove("web");
  expect((await text("drift")).replace(/\d{4}-\S+ \S+Z/g, "TIME")).toMatchInlineSnapshot(`
    "Since TIME: +1 line, +1 symbol
    Grew:
      api/  +2 lines, +2 symbols, +1 file
    Shrank:
      web/  -1 line, -1 symbol, -1 file
    Builds:
      TIME  3 lines, 3 symbols, 2 files  (-1 line, -1 symbol, -1 file)
      TIME  4 lines, 4 symbols, 3 files  (+2 lines, +2 symbols, +1 file)
      TIME  2 lines, 2 symbols, 2 files"
  `);
  expect(await memory.drift({ last: 1 })).toMatchObject({
    total: 1,
    grew: { total: 0 },
    change: { files: -1 },
  });

  write({ ".agent/memory/history/v1.json": '{"builds": [{' });
  await memory.index();
  expect(await memory.drift()).toMatchObject({ total: 1, since: null });
});
