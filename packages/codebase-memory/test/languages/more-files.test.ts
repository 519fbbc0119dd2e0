import { Checkout, verifyAnchors } from "@amk/core/anchors";
import { expect, test } from "vitest";
import { expectMarkedUses } from "../support/marked-uses.js";
import { expectCalls, project } from "../support/project.js";

test("Astro: front matter, expressions, props and scripts use the project's code", async () => {
  const memory = await expectMarkedUses("slugOf Post.title Props.size Card", {
    "lib.ts": `
      export function slugOf(text: string) { return text; }
      export interface Post { title: string }
      export const posts: Post[] = [];`,
    "Card.astro": `
      ---
      interface Props { size: number }
      const { ‹read›size } = Astro.props;
      ---
      <div width={size}><slot /></div>
      <style>
        .size { color: red }
      </style>`,
    "pages/index.astro": `
      ---
      import ‹import›Card from "../Card.astro";
      import { posts, ‹import›slugOf } from "../lib";
      ---
      <!doctype html>
      <p class=wide title="it's {not code}">It's a < b<br>
      {posts.map((post) => (
        <li><img src=\`/\${‹call›slugOf(post.‹read›title)}\`>
          <‹render›Card ‹write›size={1} client:load>{post.‹read›title && <b>don't</b>}</‹render›Card></li>
      ))}
      <script>
        import { ‹import›slugOf as inBrowser } from "../lib";
      </script>`,
  });
  expect((await memory.impact("Card")).items).toMatchObject([{ path: "pages/index.astro", line: 9 }]);
});

test("Angular: a template uses its component's members, and the classes that its tags and pipes name", async () => {
  const memory = await expectMarkedUses(
    "Till.onClear Item.price Badge.count Badge.flash Money.transform Focus",
    {
      "parts.ts": `
      import { Component, Directive, Input, Pipe } from "@angular/core";
      export interface Item { price: number }
      @Component({ selector: "app-badge", template: \`<b (click)="‹call›flash()"></b>\` })
      export class Badge { @Input() set count(value: number) {} flash() {} }
      @Pipe({ name: "transform" }) export class Money { transform(cents: number) { return cents; } }
      @Directive({ selector: "input[appFocus]" }) export class Focus {}`,
      "till.ts": `
      import { Component } from "@angular/core";
      import type { Item } from "./parts";
      @Component({ selector: "app-till", templateUrl: "till.html" })
      export class Till { items: Item[] = []; first(): Item { return this.items[0]; } onClear() {} }`,
      "till.html": `
      <button (click)="‹call›onClear()">{{ first().‹read›price | ‹call›transform: 2 }}</button>
      <app-badge #badge [‹write›count]="1" (ready)="badge.‹call›flash()" /> <input ‹render Focus›appFocus>
      <p *ngFor="let item of items; index as i">{{ item.‹read›price }}</p>
      @for (onClear of items; track onClear.‹read›price; let i = $index) { {{ onClear.‹read›price }} }
      @if (first(); as top) { {{ top.‹read›price < 2 }} } @else { {{ ‹call›onClear() }} }
      @let one = first(); {{ one.‹read›price }}`,
      "page.html": "<p>{{ total }}</p>",
    },
  );
  expect((await memory.impact("Badge.flash")).items.map(({ from }) => from)).toContain("Till");
  expect((await memory.coverage({ paths: ["page.html"] })).items[0].status).toBe("unsupported");
});

test("Angular: selectors, aliases and host bindings, and what only looks like a use", async () => {
  await expectMarkedUses(
    "Chart Chart.count Chart.size Chart.label Chart.onHost Tip Tip.side Go Till.track Song.name",
    {
      "parts.ts": `
      import { Component, Directive, Input, input } from "@angular/core";
      @Directive() export class Base { @Input() hidden = false; }
      @Component({ selector: "graph", template: "", host: { "(click)": "‹call›onHost()" } })
      export class Chart { @Input("total") count = 0; size = input(0, { alias: "dim" }); label = ""; onHost() {} }
      @Directive({ selector: "[tooltip], [app-tip]", inputs: ["side: at"] }) export class Tip { side = ""; }
      @Directive({ selector: "button[appGo], [a][b], p:not([c])" }) export class Go {}`,
      "till.ts": `
      import { Component } from "@angular/core";
      interface Song { name: string }
      @Component({ templateUrl: "till.component.html" })
      export class Till { track: Song; songs: Song[] = []; }`,
      "till.component.html": `
      <‹render Chart›graph [‹write Chart.count›total]="1" ‹write Chart.size›dim="2" ‹write?›label="x" />
      <p ‹render Tip›tooltip [‹write Tip.side›at]="1" c></p> <i ‹render Tip›app-tip></i>
      <a appGo a></a> <button ‹render Go›appGo></button>
      <p *ngIf="‹read›track"></p> @if (!‹read›track) {}
      @for (track of songs; ‹read?›track track.‹read›name) {}
      <code ngNonBindable>{{ songs[0].‹read?›name }}</code>`,
    },
  );
});

test("Astro: front matter on one line, and many comments without any", () =>
  expectMarkedUses("slugOf", {
    "lib.ts": "export function slugOf() {}",
    "One.astro": '--- import { ‹import›slugOf } from "./lib"; ---\n<p>{‹call›slugOf()}</p>',
    "Plain.astro": `${"<!-- note -->\n".repeat(60)}<p></p>`,
  }));

test("Razor: what imports and components give a file, and tags that are no components", () =>
  expectMarkedUses("Clock.Now Line.Price Grid.Header Parts/Header.razor#Header Badge", {
    "Types.cs": `
      namespace Shop;
      public class Clock { public int Now() => 0; }
      public class Line { public int Price { get; set; } }`,
    "_Imports.razor": "@using Shop\n@inject Clock Time\n",
    "Parts/Header.razor": "<h1></h1>",
    "Parts/Badge.razor": "<b></b>",
    "Parts/Grid.razor": "@code { [Parameter] public RenderFragment Header { get; set; } }",
    "Parts/Till.razor": `
      @Time.‹call›Now() <‹call Parts/Header.razor#Header›Header></Header>
      <Grid><‹call›Header>@context.‹read?›Price</Header><‹call›Badge></Badge></Grid>
      <Grid Context="line">@line.‹read?›Price</Grid> @line.‹read›Price
      <!-- <‹read?›Badge /> --><script>"<Badge>"</script>
      @code { Line line; }`,
  }));

test("Razor: markup, code blocks, code-behind and imports are one class", async () => {
  await expectMarkedUses("RingUp Line.Price Badge.Count Till.note", {
    "Models/Line.cs": "namespace Shop.Models;\npublic class Line { public int Price { get; set; } }",
    "_Imports.razor": "@using Shop.Models\n",
    "Shared/Badge.razor": "<b>@‹read›Count</b>\n@code { [Parameter] public int Count { get; set; } }",
    "Pages/Till.razor.cs": `
      namespace Shop;
      public partial class Till { private void RingUp() { ‹write›note = ""; } }`,
    "Pages/Till.razor": `
      @page "/till"
      @* A comment *@ mail@shop.test @@home
      <button @onclick="‹call›RingUp" class="a @(lines[0].‹read›Price > 1 ? "b" : "c")">Go</button>
      <input @bind="‹write›note" @bind:event="oninput">
      @foreach (var line in lines)
      {
          if (line.‹read›Price < 2) { <br> }
          else
          {
              @:It's @line.‹read›Price.
          }
          <div><div>}</div><Badge ‹write›Count="@line.‹read›Price" OnPick="() => ‹call›RingUp()"></Badge></div>
      }
      @code {
          List<Line> lines = new();
          string note = "}";
          RenderFragment Part => @<p>@‹read›note</p>;
      }`,
    "Views/Cart/Index.cshtml": `
      @using Shop.Models
      @model Line
      @{ var total = Model.‹read›Price; }
      <input asp-for="‹read›Price"> @section Scripts { @Model.‹read›Price }`,
  });
});

test("CUDA, PHP under other extensions, and functions that a macro defines", async () => {
  const memory = await expectCalls({
    "pad.cuh": "__device__ __forceinline__ int pad(int n) { return n; }",
    "run.cu": `
      #include "pad.cuh"
      __global__ void __launch_bounds__(256) fill(int *out) {
        extern __shared__ float part[];
        *out = pad(1); // → pad.cuh#pad
      }
      void launch(int *out) { fill<<<1, 256>>>(out); } // → fill`,
    "fee.inc": "<?php\nfunction fee_of($n) { return $n; }",
    "shop.module": "<?php\nfunction shop_total() { return fee_of(1); } // → fee.inc#fee_of",
    "debian/shop.install": "usr/bin/shop",
    "a.c": `
      #define HANDLER(n) int on_##n(void)
      #define GETTER(n) static int get_##n(void) { return 1; }
      GETTER(width) // → GETTER
      HANDLER(tick) { return get_width(); } // → HANDLER, get_width
      SYSCALL_DEFINE1(close_all, const char *, name) { return on_tick(); } // → on_tick`,
    "b.cpp": `
      #define HANDLER(n) int n(void)
      HANDLER(read_timer) { return 1; } // → HANDLER
      int start() { return read_timer(); } // → read_timer`,
  });
  expect((await memory.callers("on_tick")).items).toMatchObject([{ from: "close_all" }]);
  expect((await memory.uses("on_tick")).limits).toContain("a macro at a.c:1 may put its name together");
  expect((await memory.coverage()).unsupported).toEqual({ ".install": 1 });
});

test("a macro's block that is named after a function leaves it its name", async () => {
  const { memory } = await project({
    "a.c": "UNIT(parse) { return parse(); }\nstatic int\nparse(void) { return 2; }\n",
    "b.cpp": "int size() { return 1; }\nCOMMAND(size) { return size(); }\n",
  });
  expect((await memory.def("a.c#parse")).items).toMatchObject([{ line: 3 }]);
  expect((await memory.callers("b.cpp#size")).items).toMatchObject([{ from: "COMMAND.size" }]);
});

test("valid code that the grammars lack is read in full", async () => {
  await expectMarkedUses("Item Item.in_stock LIMIT label", {
    "b.ts": "export const LIMIT = 1\nexport interface Item {\n  url?: string\n  in_stock?: boolean\n}",
    "a.ts": `
      export const all = await load<typeof import("./b")>();
      export let list: import("./b").‹type›Item[] = [], limit: typeof import("./b").‹read›LIMIT;
      export const first = (): \`\\0\\\`\${string}\` => list[0].‹read›in_stock;`,
    "a.go": `
      package a
      func label() string { return "" }
      var x, y, z, w = new("x"), new(‹call›label()), new([]int{1}), new(map[string][]int)`,
  });
});

test("a stamp that 1.0.0 took from code which it misread holds until that code changes", async () => {
  const files = {
    "a.ts":
      'export async function load() {\n  return read<typeof import("./b")>(1);\n}\nexport interface Item {\n  url?: string\n  in_stock?: boolean\n}\n',
    "b.cpp": "#define HANDLER(n) int n(void)\nHANDLER(read_timer) { return 1; }\n",
    "c.go": 'package a\n\nfunc Name() *string { return new("x") }\n',
    "d.kt": "class Tray\n@Inject\ninternal constructor(val size: Int) {\n    fun show() = size\n}\n",
  };
  const stamps = Object.entries({
    "a.ts#load": "1:6ad0b23a1ce68515",
    "a.ts#Item": "1:4497074d74cc97f7",
    "b.cpp#HANDLER": "1:6a3e9cc485ef63a6+1:eacaae62167ad92c",
    "c.go#Name": "1:8594d41e9246162e",
    "d.kt#Tray": "1:d504667a1dfbea19",
  }).map(([anchor, stamp]) => ({ anchor, stamp }));
  const { memory, root, write } = await project(files);
  const states = async () => {
    const sources = { checkout: new Checkout(root), codeGraph: async () => memory.codeGraph };
    return (await verifyAnchors(sources, stamps)).map(({ state }) => state);
  };
  expect(await states()).toEqual(stamps.map(() => "current"));

  const edited = (text: string) =>
    text.replace(/\b1\b|"x"|\bboolean\b|\bTray\b/g, (old) => (old === "Tray" ? "Tray<T>" : "other"));
  write(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, edited(text)])));
  expect(await states()).toEqual(stamps.map(() => "changed"));
});

test("a stamp that 1.0.0 took from a folder with files that it could not parse outlasts a new comment", async () => {
  const code = "function g(){return 2}\n";
  const files = {
    "y/html/a.component.html": "<p>{{a}}</p>\n",
    "y/html/b.js": `${code}// c\n`,
    "y/prisma/s.prisma": "model A {\n id Int @id\n}\n",
    "y/prisma/b.js": `${code}// c\n`,
  };
  const stamps = [
    { anchor: "y/html/**", stamp: "text:bd90e51be07c2b33+1:397d2b45fa82de78" },
    { anchor: "y/prisma/**", stamp: "text:a5c2096f5eab1fab+1:39be2848908d2e1f" },
  ];
  const { memory, root, write } = await project(files);
  const states = async () => {
    const sources = { checkout: new Checkout(root), codeGraph: async () => memory.codeGraph };
    return (await verifyAnchors(sources, stamps)).map(({ state }) => state);
  };
  expect(await states()).toEqual(["current", "current"]);

  write({ "y/html/a.component.html": "<p>{{b}}</p>\n", "y/prisma/b.js": code.replace("2", "3") });
  expect(await states()).toEqual(["changed", "changed"]);
});

test("a Swift function with a # has one fingerprint, whatever was parsed before it", async () => {
  const code = "func f() {\n  #if os(iOS)\n    g()\n  #endif\n  if #available(iOS 26.0, *) { g() }\n}\n";
  const paths = Array.from({ length: 40 }, (_, at) => `a${at}.swift`);
  const files = paths.map((path, at) => [path, code + `let x = [${"1, ".repeat(at * at)}]\n`]);
  const { memory } = await project(Object.fromEntries(files));
  const found = await memory.codeGraph.resolve(paths.map((path) => ({ path, symbol: "f" })));
  expect(new Set(found.map(([{ fingerprint }]) => fingerprint))).toEqual(new Set(["1:1db91fd04bafaec2"]));
});
