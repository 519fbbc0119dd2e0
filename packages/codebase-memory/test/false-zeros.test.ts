import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, renameSync, symlinkSync, truncateSync } from "node:fs";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project, sources } from "./support/project.js";

const linesOf = (...lists) => lists.flatMap(({ items }) => items.map(({ path, line }) => `${path}:${line}`));

test("a use that cannot be traced is listed, whichever way it is hidden", async () => {
  const { memory } = await project(
    sources({
      "package.json": `{ "dependencies": { "kit": "1", "react": "19", "@me/ui": "workspace:*" } }`,
      "ui/package.json": `{ "name": "@me/ui",`,
      "ui/main.ts": "export function inWorkspace() {}\nexport function besideNul() {}",
      "src/shell.ts": `import { inWorkspace } from "@me/ui";\ninWorkspace();`,
      "src/split.ts": `besideNul("\0");`,
      "tsconfig.json": `{ "compilerOptions": { "baseUrl": `,
      "src/till.ts": `
        export class Till { viaDependency() {} viaGeneric() {} inTemplate() {} max() {} }
        export function byAlias() {}
        export function byBaseUrl() {}
        export function unused() {}
        export function inComment() {}`,
      "src/Big.tsx": "export default function Big() { return null; }",
      "src/Chart.tsx": "export default function Chart() { return null; }",
      "src/page.tsx": `
        import { lookUp, type Box } from "kit";
        import { lazy } from "react";
        import { byAlias as other } from "@lib/till";
        import { byBaseUrl } from "src/till";
        import Plot from "@ui/Chart";
        import { Till } from "./till";
        const Large = lazy(() => import("./Big").then(wrap));
        export function open(box: Box<Till>) {
          lookUp(Till).viaDependency();
          box.value.viaGeneric();
          other(byBaseUrl(), Math.max(1, 2));
          // inComment is kept for plugins.
        }`,
      "src/page.html": `<button (click)="till.inTemplate()">`,
      "app/components/shop/PriceTag.vue": "<template><b /></template>",
      "app/pages/index.vue": "<template><shop-price-tag /></template>",
      "settings.py": "PAGE_SIZE = 10",
      "views.py": "from django.conf import settings\nprint(settings.PAGE_SIZE)",
      "broken.py": "def lonely(): ...\ndef (:\n  ]] lonely( [[",
      "book.cells": "def plot_rows(): ...",
    }),
  );
  const hidden = {
    inWorkspace: "src/shell.ts:2",
    besideNul: "src/split.ts:1",
    viaDependency: "src/page.tsx:9",
    viaGeneric: "src/page.tsx:10",
    byAlias: "src/page.tsx:11",
    byBaseUrl: "src/page.tsx:11",
    inComment: "src/page.tsx:12",
    inTemplate: "src/page.html:1",
    Big: "src/page.tsx:7",
    Chart: "src/page.tsx:5",
    PriceTag: "app/pages/index.vue:1",
    PAGE_SIZE: "views.py:2",
    lonely: "broken.py:3",
  };
  for (const [name, place] of Object.entries(hidden)) {
    for (const question of ["callers", "uses", "impact"]) {
      const found = await memory[question](name);
      const lists = [found, found.references, found.possible, found.mentions].filter(Boolean);
      expect(linesOf(...lists), `${question} ${name}`).toContain(place);
      expect(found.lowerBound, `${question} ${name}`).toBe(true);
    }
  }
  for (const name of ["unused", "Till.max"])
    expect(await memory.callers(name)).toMatchObject({ total: 0, lowerBound: false, limits: [] });

  const ofFile = await memory.impact("src/till.ts");
  expect(ofFile.items).toContainEqual(expect.objectContaining({ path: "src/page.html", certain: false }));
  expect(ofFile.lowerBound).toBe(true);
  expect((await memory.impact("settings.py")).items).toMatchObject([{ path: "views.py", certain: false }]);
  const importers = await memory.importers("src/Chart.tsx");
  expect([importers.total, linesOf(importers.possible), importers.lowerBound]).toEqual([
    0,
    ["src/page.tsx:5"],
    true,
  ]);
  const callees = await memory.callees("open");
  expect(callees.lowerBound).toBe(true);
  expect(callees.unresolved.items).toEqual(expect.arrayContaining(["viaGeneric", "byAlias"]));
  expect(callees.unresolved.items).not.toContain("max");
  expect((await memory.orphans({ exported: true })).items.map(({ name }) => name)).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/^(Big|Chart|by.*|via.*|PriceTag)$/)]),
  );

  expect((await memory.def("plot_rows")).limits).toEqual([
    "1 file that amk could not parse in full may define it: book.cells:1",
  ]);
  expect(await memory.callers("plot_rows")).toMatchObject({ total: 0, lowerBound: true });
});

test("a member that is reached through another type, or by syntax alone, is no complete answer", async () => {
  const { memory } = await project(
    sources({
      "package.json": `{ "dependencies": { "kit": "1" } }`,
      "own.ts": `
        import { Base, type Plugin } from "kit";
        export class Mine extends Base { start() { super.start(); } stop() {} flush() {} }
        export class Other extends Base { tick() { super.flush(); } }
        export const plugin: Plugin = { install() {} };
        export class Duck { quack() {} swim() {} }`,
      "app.ts": `
        import { Base, type Plugin } from "kit";
        import { Mine, Duck } from "./own";
        interface Quacker { quack(): void; fly?(): void }
        interface Fish { swim(): void; gills: number }
        export function run(base: Base, plugin: Plugin, quacker: Quacker, fish: Fish) {
          new Mine().start(); new Mine().stop(); new Mine().flush(); new Duck().swim();
          base.start();
          plugin.install();
          quacker.quack(); fish.swim();
        }`,
      "far.ts": `import { Root } from "kit";\nexport const end = (root: Root) => root.stop();`,
      "lib/tool.py": "def sweep(): ...",
      "bin/job.py": "import sys\nsys.path.append('../lib')\nfrom tool import *\nsweep()",
      "go.mod": "module example.com/a",
      "a.go": `
        package a
        import "io"
        type Tape struct{}
        func (Tape) Close() error { return nil }
        func end(c io.Closer) { Tape{}.Close(); c.Close() }`,
      "Lock.java": `
        class Lock implements AutoCloseable {
          public void close() {}
          void use() { close(); try (Lock lock = new Lock()) {} }
        }`,
      "Bag.cs": `
        record Span(int Low, int High);
        class Bag : System.Collections.IEnumerable {
          public void Add(int n) {}
          void Fill(Span span) { Add(1); var bag = new Bag { 1 }; var (a, b) = span; }
        }
        class Sum { void Add(int n) {} void Fill() { Add(1); } }`,
      "Point.kt": "data class Point(val east: Int, val north: Int)\nfun show(p: Point) { val (a, b) = p }",
    }),
  );
  const possible = {
    start: "app.ts:7",
    install: "app.ts:8",
    "Duck.quack": "app.ts:9",
    sweep: "bin/job.py:4",
  };
  for (const question of ["uses", "callers"]) {
    const ask = (name: string) => memory[question](name);
    for (const [name, place] of Object.entries(possible))
      expect(linesOf((await ask(name)).possible), `${question} ${name}`).toEqual([place]);
    for (const name of ["stop", "Tape.Close", "Lock.close", "Bag.Add", "Span.Low", "Point.east"])
      expect((await ask(name)).lowerBound, `${question} ${name}`).toBe(true);
    for (const name of ["flush", "Duck.swim", "Sum.Add"])
      expect((await ask(name)).limits, `${question} ${name}`).toEqual([]);
  }
});

test("a large text file is searched, and a larger binary file leaves an answer complete", async () => {
  const { memory, path } = await project({
    "jobs.py": "def _nightly(): ...\ndef _idle(): ...\ndef main(): ...\nmain()",
    "plan.yml": `${" ".repeat(2_100_000)}\ntask: _nightly`,
    "model.weights": "",
  });
  truncateSync(path("model.weights"), 33_000_000);
  expect((await memory.orphans()).items.map(({ name }) => name)).toEqual(["_idle"]);
  expect(await memory.callers("_idle")).toMatchObject({ total: 0, limits: [] });
});

test("a file that is loaded by its name has mentions, and a namesake in another folder has none", async () => {
  const { memory } = await project({
    "jobs/sweep.py": "print(1)",
    "old/sweep.py": "print(2)",
    Procfile: "a: python jobs/sweep.py\nb: python -m jobs.sweep",
  });
  expect(linesOf((await memory.importers("jobs/sweep.py")).mentions)).toEqual(["Procfile:1", "Procfile:2"]);
  expect(await memory.importers("old/sweep.py")).toMatchObject({ mentions: { total: 0 }, lowerBound: false });
});

test("a function keeps its callers when a constant gives it another name", async () => {
  const { memory } = await project(
    sources({
      "send.ts": `
        export function transmit() {}
        export const send = transmit;
        export const post = send;
        export function other() {}
        export let chosen = other;
        export function choose() { chosen = () => {}; chosen(); }`,
      "app.ts": `import { send, post } from "./send";\nsend();\npost();`,
      "text.py": "def shorten(): ...\nclip = shorten",
      "page.py": "from text import clip\nclip()",
    }),
  );
  const found = await memory.callers("transmit");
  expect([linesOf(found), found.lowerBound]).toEqual([["app.ts:2", "app.ts:3"], false]);
  expect(linesOf(await memory.callers("shorten"))).toEqual(["page.py:2"]);
  expect(await memory.callers("other")).toMatchObject({ total: 0, lowerBound: true });
});

/** Each form is one line. A real use must be listed; anything else may be listed or counted. */
const FORMS = [
  { file: "a.ts", isUse: true, text: "box.NAME();" },
  { file: "a.ts", isUse: true, text: "give(box).NAME();" },
  { file: "a.ts", isUse: true, text: "(box as any).NAME();" },
  { file: "a.ts", isUse: true, text: "box['NAME']();" },
  { file: "a.ts", isUse: true, text: "{ const { NAME: f } = box; }" },
  { file: "a.ts", isUse: true, text: "`é😀 ${box.NAME()}`;" },
  { file: "a.ts", isUse: true, text: "[box].forEach((each) => each?.NAME());" },
  { file: "a.ts", isUse: true, text: "give(box, 'NAME');" },
  { file: "a.ts", isUse: false, text: "new Bag().NAME();" },
  { file: "a.ts", isUse: false, text: "{ const NAME = 1; give(NAME); }" },
  { file: "a.ts", isUse: false, text: "// NAME" },
  { file: "a.ts", isUse: false, text: "give(NAMEx, xNAME);" },
  { file: "b.html", isUse: true, text: "<p>{{ box.NAME() }}</p>" },
  { file: "c.mdx", isUse: true, text: "<p>{box.NAME()}</p>" },
  { file: "d.yml", isUse: true, text: "handler: Box.NAME" },
  { file: "e.py", isUse: false, text: "def NAME(): ..." },
  { file: "f.md", isUse: false, text: "About NAME." },
];
const NAMES = ["open", "fooBar", "foo_bar", "größe", "_x1"];

test("every line that a plain search finds is listed or counted, and a complete answer misses no use", async () => {
  const methods = NAMES.map((name) => `${name}() {}`).join("\n");
  const { memory, write } = await project({
    "package.json": `{ "dependencies": { "kit": "1" } }`,
    "box.ts": `export class Box {\n${methods}\n}\nexport class Bag {\n${methods}\n}\nexport const box = new Box();`,
  });
  const lines = fc.array(fc.tuple(fc.constantFrom(...FORMS), fc.constantFrom(...NAMES)), { maxLength: 10 });

  await fc.assert(
    fc.asyncProperty(lines, fc.constantFrom("\n", "\r\n"), async (chosen, lineEnd) => {
      const files = Object.fromEntries(FORMS.map(({ file }) => [file, [""]]));
      files["a.ts"] = [`import { box, Bag } from "./box"; import { give } from "kit";`];
      const written = chosen.map(([{ file, isUse, text }, name]) => {
        const line = text.replaceAll("NAME", name);
        return { place: `${file}:${files[file].push(line)}`, line, isUse, name };
      });
      write(Object.fromEntries(Object.entries(files).map(([path, all]) => [path, all.join(lineEnd)])));

      for (const name of NAMES) {
        const word = new RegExp(`(?<![\\p{L}\\d_])${name}(?![\\p{L}\\d_])`, "u");
        const hits = written.filter(({ line }) => word.test(line));
        const real = hits.filter(({ isUse }) => isUse).map(({ place }) => place);
        const found = await memory.uses(`Box.${name}`);
        const listed = new Set(linesOf(found, found.possible, found.mentions));

        expect(real.filter((place) => !listed.has(place))).toEqual([]);
        expect(real).toEqual(expect.arrayContaining(linesOf(found)));
        // The one more is the declaration in the other class.
        expect(listed.size + found.namesakes).toBe(hits.length + 1);
        const isCompleteZero = found.total === 0 && !found.lowerBound;
        expect(isCompleteZero && listed.size > 0).toBe(false);

        const callers = await memory.callers(`Box.${name}`);
        const missedBy = ({ lowerBound }, certain) =>
          lowerBound ? [] : real.filter((place) => !certain.includes(place));
        expect(missedBy(found, linesOf(found))).toEqual([]);
        expect(missedBy(callers, linesOf(callers, callers.references))).toEqual([]);
      }
    }),
    { seed: 18, numRuns: process.env.AMK_TEST_THOROUGH ? 150 : 25 },
  );
});

test(
  "a missing part of the parser is an error, and leaves nothing behind for a healthy run",
  { tags: "slow" },
  () => {
    const home = fileURLToPath(new URL("..", import.meta.url));
    const install = scratchFolder({ "package.json": `{ "type": "module" }` });
    cpSync(`${home}dist`, install.path("dist"), { recursive: true });
    symlinkSync(`${home}node_modules`, install.path("node_modules"), "junction");
    const chunk = readdirSync(install.path("dist")).find(
      (name) =>
        name.endsWith(".js") && /\bvar goSyntax\b/.test(readFileSync(install.path(`dist/${name}`), "utf8")),
    );
    const { root } = scratchFolder({ "a.go": "package a\nfunc f() {}\nfunc g() { f() }" });

    const program = `
    import { openCodebaseMemory } from "./dist/index.js";
    const memory = await openCodebaseMemory({ root: process.argv[1] });
    console.log(await memory.callers("f").then(({ total }) => total, ({ code }) => code));`;
    const ask = () =>
      execFileSync(process.execPath, ["--input-type=module", "-e", program, root], {
        cwd: install.root,
        encoding: "utf8",
      }).trim();

    for (const part of [`dist/${chunk}`, "dist/assets/grammars/go.wasm.br"]) {
      renameSync(install.path(part), install.path("aside"));
      expect(ask()).toBe("parser_unavailable");
      renameSync(install.path("aside"), install.path(part));
    }
    expect(ask()).toBe("1");
  },
);

test("a field that a value sets by position is never given as complete", async () => {
  const { memory } = await project({
    "go.mod": "module m\n",
    "a.go": `package m\ntype A struct{ goBare int }\ntype B struct{ goInner int }\ntype C struct{ goKeyed int }
var a = A{1}\nvar b = []B{{1}}\nvar c = []C{C{goKeyed: 1}}\nvar d = []C{c[0]}`,
    "a.c": `struct A { int cBare; };\nstruct B { int cKeyed; };\nstruct A a[] = {{1}};
struct B b = {.cKeyed = 1};\nstruct B none = {0};`,
    "a.py": `@dataclass\nclass A:\n    pyBare: int\n@dataclass\nclass B:\n    pyKeyed: int\nA(1)\nB(pyKeyed=1)`,
    "A.java": "record A(int javaBare) {\n  static A one() { return new A(1); }\n}",
    "K.kt": "class K(val ktBare: Int)\nclass L(val ktKeyed: Int)\nval k = K(1)\nval l = L(ktKeyed = 1)",
    "A.cs": "record A(int csBare);\nclass B { A a = new A(1); }",
  });
  const places = { goBare: "a.go:5", goInner: "a.go:6", cBare: "a.c:3", pyBare: "a.py:7" };
  for (const [name, place] of Object.entries({
    ...places,
    javaBare: "A.java:2",
    ktBare: "K.kt:3",
    csBare: "A.cs:2",
  }))
    expect((await memory.uses(name)).limits).toContain(`${place} may set it by its position`);
  for (const name of ["goKeyed", "cKeyed", "pyKeyed", "ktKeyed"])
    expect((await memory.uses(name)).limits).toEqual([]);
});
