import { expect, test } from "vitest";
import { expectCalls, project } from "../support/project.js";

/** A configuration's path and text, and a specifier that it leads to `src/lib/tax.js`. */
const ALIASES = [
  [
    "vite.config.js",
    `export default { resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } } }`,
    "@/lib/tax",
  ],
  [
    "vite.config.ts",
    `\uFEFFconst root: string = path.resolve(__dirname, "src")\r\n// alias: { lib: "x" }\r\nconst alias = { lib: \`\${root}/lib\` }\r\nexport default defineConfig(({ mode }) => ({ resolve: { alias } }))`,
    "lib/tax",
  ],
  [
    "vite.config.mts",
    `export default { resolve: { alias: [{ find: /^~\\/(.*)/, replacement: "/src/$1" }] } }`,
    "~/lib/tax",
  ],
  [
    "vite.config.js",
    `const at = (dir) => resolve(__dirname, "src", dir); const all = { lodash: at("lib/tax.js") }; export default { resolve: { alias: { ...all } } } // → at`,
    "lodash",
  ],
  [
    "vitest.config.ts",
    `export default { test: { alias: { "@/": new URL("./src/", import.meta.url).pathname } } }`,
    "@/lib/tax",
  ],
  [
    "config/webpack.base.conf.js",
    `function resolve(dir) { return path.join(__dirname, "..", dir) }\nmodule.exports = { resolve: { alias: { tax$: resolve("src/lib/tax") } } } // → resolve`,
    "tax",
  ],
  [
    "webpack.config.js",
    `module.exports = { resolve: { modules: [path.resolve("src"), "node_modules"] } }`,
    "lib/tax",
  ],
  [
    "rspack.config.js",
    `module.exports = { resolve: { alias: { Lib: [__dirname + "/none", __dirname + "/src/lib"] } } }`,
    "Lib/tax",
  ],
  [
    "rollup.config.mjs",
    `export default { plugins: [alias({ entries: [{ find: "lib", replacement: "./src/lib" }] })] }`,
    "lib/tax",
  ],
  [
    "vue.config.js",
    `module.exports = { chainWebpack: (c) => { c.resolve.alias.set("a", "b").set("@lib", resolve("src/lib")) } }`,
    "@lib/tax",
  ],
  [
    "next.config.js",
    `module.exports = { webpack(config) { config.resolve.alias["@lib"] = path.join(process.cwd(), "src/lib"); return config } }`,
    "@lib/tax",
  ],
  [
    "next.config.ts",
    `export default { turbopack: { resolveAlias: { "@lib/*": "./src/lib/*" } } }`,
    "@lib/tax",
  ],
  [
    "astro.config.mjs",
    `export default defineConfig({ vite: { resolve: { alias: { $: "/src" } } } })`,
    "$/lib/tax",
  ],
  [".babelrc", `{ "plugins": [["module-resolver", { "root": ["./src"] }]] }`, "lib/tax"],
  [
    "babel.config.js",
    `module.exports = { plugins: [["module-resolver", { alias: { "^@(.+)": "./src/\\\\1" } }]] }`,
    "@lib/tax",
  ],
  [
    "jest.config.js",
    `module.exports = { moduleNameMapper: { "\\\\.css$": "proxy", "^@/(.*)$": "<rootDir>/src/$1" } }`,
    "@/lib/tax",
  ],
  [
    "package.json",
    `{ "jest": { "rootDir": "src", "moduleNameMapper": { "^lib/(.*)$": "<rootDir>/lib/$1" } } }`,
    "lib/tax",
  ],
  ["package.json", `{ "imports": { "#lib/*": { "default": "./src/lib/*.js" } } }`, "#lib/tax"],
  ["svelte.config.js", `export default { kit: { alias: { "$money/*": "src/lib/*" } } }`, "$money/tax"],
  ["nuxt.config.ts", `export default defineNuxtConfig({ srcDir: "src/" })`, "~/lib/tax"],
  ["nuxt.config.ts", `export default defineNuxtConfig({ alias: { money: "~~/src/lib" } })`, "money/tax"],
  [
    "deno.jsonc",
    `{ /* paths */ "imports": { "@/": "./", "@/lib/": "./src/lib/", "std/": "jsr:/@std/" } }`,
    "@/lib/tax.js",
  ],
  [
    "index.html",
    `<p>It's</p><script type="importmap">{ "imports": { "tax": "/src/lib/tax.js" } }</script>`,
    "tax",
  ],
];

test("each tool's aliases are followed, within its own package", () =>
  expectCalls(
    Object.fromEntries(
      ALIASES.flatMap(([path, text, specifier], at) => [
        [`p${at}/package.json`, `{ "dependencies": { "lodash": "4" } }`],
        [`p${at}/${path}`, text],
        [`p${at}/src/lib/tax.js`, `export function addTax() {}`],
        [
          `p${at}/src/pay.js`,
          `import { addTax } from "${specifier}";\naddTax(); // → p${at}/src/lib/tax.js#addTax`,
        ],
      ]),
    ),
  ));

test("a test runner's stand-in for a dependency is seen only by tests", () =>
  expectCalls({
    "package.json": `{ "dependencies": { "axios": "1" } }`,
    "jest.config.json": `{ "moduleNameMapper": { "^axios$": "<rootDir>/fake.js" } }`,
    "fake.js": `export function post() {}`,
    "pay.js": `import { post } from "axios"; post();`,
    "pay.test.js": `import { post } from "axios"; post(); // → fake.js#post`,
  }));

test("an alias that cannot be read leaves its calls possible, and no configuration stalls or escapes", async () => {
  let seed = 7;
  const pieces = [
    "alias",
    ":",
    "{",
    "}",
    "[",
    "(",
    ")",
    "`",
    "${",
    "'",
    "/",
    "...",
    "a",
    "const ",
    "=",
    "=>",
    ",",
    "+",
    "\\",
    "\n",
  ];
  const noise = () =>
    Array.from({ length: 300 }, () => pieces[(seed = (seed * 48271) % 2147483647) % pieces.length]).join("");
  const { memory } = await project({
    ...Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`p${at}/.babelrc`, noise()])),
    "deep/.babelrc": `alias: ${"[{(".repeat(20_000)}`,
    "package.json": `{ "dependencies": { "money": "1" } }`,
    "vite.config.js": `
      const a = [...a, ...a], b = b + b;
      export default { alias: [{ find: /^(a+)+$/, replacement: b }, { find: "up", replacement: "../.." }, ...a],
        resolve: { alias: { money: process.env.MONEY } } }`,
    "tax.js": `export function addTax() {}`,
    "pay.js": `import { addTax } from "money"; import "up/tax"; import "${"a".repeat(60)}!"; addTax();`,
  });
  expect((await memory.graph()).calls).toEqual([]);
  expect(JSON.stringify(await memory.callers("addTax"))).toContain("pay.js");
});

const component = `<template><b /></template>`;

test("Nuxt's auto-imports, components and layers are followed", () =>
  expectCalls({
    "nuxt.config.ts": `
      export default defineNuxtConfig({
        extends: ["./base"],
        modules: ["@pinia/nuxt"],
        imports: { dirs: ["./deep/**"], imports: [{ name: "addTax", as: "taxed", from: "~/lib/tax" }] },
        components: [{ path: "~/ui", prefix: "Ui" }, { path: "~/flat", pathPrefix: false }, "~/components"],
      });`,
    "base/nuxt.config.ts": `export default defineNuxtConfig({});`,
    "base/utils/base.ts": `export function fromBase() {} export function useBasket() {}`,
    "layers/shop/nuxt.config.ts": `export default defineNuxtConfig({});`,
    "layers/shop/app/components/Till.vue": `<template>{{ fromBase() }}</template> → base/utils/base.ts#fromBase`,
    "app/lib/tax.ts": `export function addTax() {} export function notOffered() {}`,
    "app/composables/basket.ts": `export function useBasket() {} export interface ShopPriceTag {}`,
    "app/composables/use-price.ts": `export default function price() {}`,
    "app/deep/a/b.ts": `export function fromDeep() {}`,
    "app/stores/user.ts": `export const useUser = defineStore("user", { actions: { leave() {} } });`,
    "app/components/shop/PriceTag.vue": component,
    "app/components/shop/ShopDoor.client.vue": component,
    "app/components/Image.vue": component,
    "app/ui/Knob.vue": component,
    "app/flat/a/Flat.vue": component,
    "shared/utils/both.ts": `export function onBoth() {}`,
    "server/utils/db.ts": `export function query() {}`,
    "server/api/items.ts": `
      query(); // → server/utils/db.ts#query
      onBoth(); // → shared/utils/both.ts#onBoth
      useBasket();`,
    "app/pages/cart.vue": `
      <script setup lang="ts">
      import { addTax } from "~/lib/tax";
      import { fromDeep as deep } from "#imports";
      import { UiKnob as Dial } from "#components";
      addTax(); // → app/lib/tax.ts#addTax
      taxed(); // → app/lib/tax.ts#addTax
      useBasket(); // → app/composables/basket.ts#useBasket
      usePrice(); // → app/composables/use-price.ts#price
      deep(); // → app/deep/a/b.ts#fromDeep
      useUser().leave(); // → app/stores/user.ts#useUser, app/stores/user.ts#useUser.leave
      onBoth(); // → shared/utils/both.ts#onBoth
      notOffered(), query(), new Image();
      </script>
      <template>
        <ShopPriceTag /> → app/components/shop/PriceTag.vue#PriceTag
        <lazy-shop-door /> → app/components/shop/ShopDoor.client.vue#ShopDoor.client
        <Image /> → app/components/Image.vue#Image
        <Dial /> → app/ui/Knob.vue#Knob
        <Flat /> → app/flat/a/Flat.vue#Flat
        <Till /> → layers/shop/app/components/Till.vue#Till
      </template>`,
  }));

test("auto-imports follow each change of the configuration and of the files", async () => {
  const config = (folder: string) => `
    import AutoImport from "unplugin-auto-import/vite";
    import Components from "unplugin-vue-components/vite";
    export default { plugins: [AutoImport({ dirs: ["./src/${folder}"] }), Components()] };`;
  const { memory, write } = await project({
    "vite.config.ts": config("a"),
    "src/a/one.ts": `export function one() {}`,
    "src/b/one.ts": `export function one() {}`,
    "src/App.vue": `<script setup>one(); two();</script><template><Knob /></template>`,
  });
  const targets = async () => (await memory.graph()).calls.map(({ to }) => `${to.path}#${to.name}`).sort();
  expect(await targets()).toEqual(["src/a/one.ts#one"]);
  write({ "vite.config.ts": `${config("b")} ` });
  expect(await targets()).toEqual(["src/b/one.ts#one"]);
  write({ "src/b/one.ts": `export function two() {} // renamed` });
  expect(await targets()).toEqual(["src/b/one.ts#two"]);
  write({ "src/components/deep/Knob.vue": component });
  expect(await targets()).toEqual(["src/b/one.ts#two", "src/components/deep/Knob.vue#Knob"]);
});

test("aliases and paths are followed into the files that a configuration imports", () =>
  expectCalls({
    "package.json": "{}",
    "vite.config.ts": `
      import shared from "./config/aliases.js";
      import { source as root } from "./config/paths";
      const { more } = require("./more.json");
      export default { resolve: { alias: { ...shared, b: root, ...more } } };`,
    "config/aliases.ts": `import "../vite.config"; export default { a: path.resolve(__dirname, "../src") };`,
    "config/paths.js": `export const source = path.join(__dirname, "..", "src");`,
    "more.json": `{ "more": { "c": "./src" } }`,
    "src/tax.ts": `export function addTax() {}`,
    "src/pay.ts": `
      import * as a from "a/tax";
      import * as b from "b/tax";
      import * as c from "c/tax";
      a.addTax(); // → src/tax.ts#addTax
      b.addTax(); // → src/tax.ts#addTax
      c.addTax(); // → src/tax.ts#addTax`,
  }));
