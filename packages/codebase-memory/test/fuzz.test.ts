import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fuzz, fuzzEachFile, IS_THOROUGH } from "../../../test/support/fuzz.js";
import { SHOP } from "../../../test/support/shop.js";
import { project } from "./support/project.js";

/** Read by code of amk's own before, or instead of, a grammar; and each declares a route if its language can. */
const SOURCES = {
  "a.sql":
    "-- Carts\nCREATE TABLE IF NOT EXISTS shop.\"cart\" (id int);\nDELIMITER //\nCREATE FUNCTION total(a int) RETURNS int AS $b$ SELECT 'a;' /* b */ FROM cart $b$;\n",
  "a.vue":
    '<template><Row v-for="a in all" @click="add(a)">{{ total() }}</Row></template>\n<script setup lang="ts">\nimport Row from "./a.svelte";\nfunction add(a: number) {}\n</script>\n',
  "a.svelte":
    '<!-- <script> -->\n<script context="module">export const a = () => 1;</script>\n{#if a()}<b on:click={() => a()}>{a}</b>{/if}\n<style>b {}</style>\n',
  "a.astro":
    '---\nimport Row from "./a.vue";\nconst all = [1];\n---\n<!-- a -->\n<ul class=`a ${all}`>{all.map((a) => <Row {a} {...all}><br>{/* b */ a}</Row>)}</ul>\n<script>const b = 1;</script>\n',
  "a.component.html":
    '@for (a of all(); track a.id; let i = $index) { <b *ngIf="a as c" (click)="add(c)" #b>{{ c | d: 1 }}</b> }\n@let e = a.b;\n',
  "a.ipynb":
    '{"cells":[{"cell_type":"markdown","source":"# A"},{"cell_type":"code","source":["%time a = 1\\r","def b(): return a"]}],"metadata":{}}',
  "web/app.tsx":
    'import express from "express";\nimport { b } from "@/b";\nimport c from "web/c";\nconst app = express();\n/** Lists.\n * @param a */\nconst list = () => <p>\n  a {b()}\n</p>;\napp.get(`/users/:id(\\\\d+)/*`, list);\n',
  "web/src/b.ts": "export const b = () => 1;\n",
  "a.py":
    'from flask import Flask\napp = Flask(__name__)\n\n@app.route("/users/<int:id>", methods=["GET"])\ndef user(id: "list[int]"):\n    """One."""\n    return user(id)\n',
  "go/a_linux.go":
    '//go:build linux && !(arm || js)\npackage a\n\nimport "net/http"\nimport "example.com/b"\n\nfunc A() { http.HandleFunc("GET /users/{id...}", A); b.B() }\n',
  "a.c":
    '#include "a.h"\n#if defined(A) && B > 1\n#define M(a) a("/*") /* b */ + 1\n#else\nAPI int a(void) __attribute__((x)) { return M(a); }\n#endif\n',
  "a.php":
    "<?php\nnamespace App;\nclass A {\n  /** @return array<int, A>|null */\n  function a() { return $this->a()[0]->a(); }\n}\nRoute::get('/users/{id?}', [A::class, 'a']);\n",
  "config/routes.rb":
    'Rails.application.routes.draw do\n  resources :users, only: [:index]\n  get "a(/:b)", to: "users#a"\nend\n# @return [Array<A>, nil]\ndef a; a.first; end\n',
  "rs/src/lib.rs":
    '#[cfg(all(unix, not(test)))]\n#[path = "b.rs"]\nmod b;\nmacro_rules! m { ($a:ident) => { fn $a() {} }; }\nm!(c);\nfn a() { println!("{}", c()); }\n',
};

/** Their grammars cost more to load than the rest of this file does to run. */
const MORE_SOURCES = {
  "A.java":
    '@RestController class A { @GetMapping({"/a/{id:\\\\d+}", "${b}"}) <T> void a(T... b) { a(); } }\n',
  "A.kt": "class A(val b: Int) {\n  fun a() = listOf(this).map { it.a() }\n}\n",
  "A.cs":
    '#if A\n[Route("api/[controller]")]\n#endif\nclass AController { [HttpGet("{id:int}")] void A() => A(); }\n',
  "A.razor":
    '@page "/a"\n@inject B C\n@* a *@\n@if (C.D) { <E F="@G" @onclick="() => H("a")">@G.I(1)</E> } else { @:a\n}\n@code { int G; RenderFragment J => @<p>a</p>; }\n',
  "a.cpp": "namespace a { template <class T> struct B : C<T> { int b() const { return b(); } }; }\n",
  ...outlined(),
};

const MANIFESTS = {
  "web/tsconfig.json": '{"extends":["../base.json"],"references":[{"path":".."}],"include":["src"]}',
  "base.json":
    '{"compilerOptions":{"baseUrl":"web","outDir":"dist","rootDirs":["a"],"paths":{"@/*":["src/*"]}}}',
  "web/package.json":
    '{"name":"web","main":"dist/b.js","bin":{"a":"a.js"},"exports":{"./*":{"import":["./src/*.ts"]}},"dependencies":{"express":"5"}}',
  "go/go.mod": "module example.com/a\n\nreplace example.com/b v1.0.0 => ../b\n",
  "rs/Cargo.toml":
    '[package]\nname = "rs"\n[lib]\npath = "src/lib.rs"\n[dependencies]\nb = { path = "../b" }\n',
  "pyproject.toml":
    '[project]\nname = "a"\n[project.scripts]\na = "a:user"\n[tool.setuptools]\npackage-dir = { "" = "src" }\n',
  "composer.json": '{"autoload":{"psr-4":{"App\\\\":["src/"]}},"require":{"laravel/framework":"12"}}',
};

function outlined() {
  const folder = new URL("fixtures/outlines/", import.meta.url);
  const names = readdirSync(folder).filter((name) => name.includes("."));
  return Object.fromEntries(
    names.map((name) => [`outlined/${name}`, readFileSync(new URL(name, folder), "utf8")]),
  );
}

async function expectSoundIndex(memory, files: Record<string, string>) {
  const { symbols } = await memory.graph();
  for (const { path, cell, line } of symbols.filter((symbol) => symbol.path in files)) {
    const text = cell ? [JSON.parse(files[path]).cells[cell - 1].source].flat().join("") : files[path];
    expect(line).toBeGreaterThanOrEqual(1);
    expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
  }
  const coverage = await memory.coverage();
  expect(JSON.stringify(coverage)).not.toContain("parser-failed");
  return [coverage, await memory.routes("GET /users/7"), await memory.map()];
}

test.runIf(IS_THOROUGH)(
  "source files: no reader fails, and each symbol is on a line that exists",
  async () => {
    const made = await project(MANIFESTS);
    await fuzzEachFile(made, SOURCES, 2, (files) => expectSoundIndex(made.memory, files));
  },
);

test.runIf(IS_THOROUGH)("the same in every other language", async () => {
  const made = await project({});
  await fuzzEachFile(made, MORE_SOURCES, 0.4, (files) => expectSoundIndex(made.memory, files));
});

test.runIf(IS_THOROUGH)("manifests: whatever they hold, the code is indexed", async () => {
  const { "web/app.tsx": app, "web/src/b.ts": b, "a.py": py, "go/a_linux.go": go } = SOURCES;
  const made = await project({
    "web/app.tsx": app,
    "web/src/b.ts": b,
    "a.py": py,
    "go/a.go": go,
    "rs/src/lib.rs": "",
    "a.php": "",
  });
  await fuzzEachFile(made, MANIFESTS, 2, async () => {
    expect((await made.memory.def("list")).total).toBe(1);
    return [await expectSoundIndex(made.memory, {}), await made.memory.orphans()];
  });
});

test.runIf(IS_THOROUGH)("citations: each is reported on a line of the document", async () => {
  const { memory } = await project(SHOP);
  const answer =
    "`Cart.total()` is defined in src/cart.ts:4-6, [see](src/cart.ts#L4) and **src/cli.ts** (line 4).\n```\nsrc/a%20b.py::c\n```\n";
  await fuzz([answer], 20, async (text) => {
    const found = await memory.cite({ text });
    for (const { line } of found.items) expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    return found;
  });
});

test(
  "each match of a text is placed where it stands, whatever is left unclosed",
  { tags: "slow" },
  async () => {
    const { memory, write } = await project({});
    await fuzz(Object.values({ ...SOURCES, ...MORE_SOURCES }), 10, async (text) => {
      const whole = `${text.toWellFormed().replaceAll("\0", "")}\n needle`;
      write(
        Object.fromEntries(["js", "py", "rb", "php", "prisma", "html"].map((type) => [`a.${type}`, whole])),
      );
      const { items, possible, mentions } = await memory.uses("needle", { text: true });
      const places = [...items, ...possible.items, ...mentions.items].map(({ line, column }) => [
        line,
        column,
      ]);
      expect(places).toEqual(Array.from({ length: 6 }, () => [whole.split(/\r\n?|\n/).length, 2]));
    });
  },
);
