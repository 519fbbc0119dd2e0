import { expect, test } from "vitest";
import { expectCalls, project, source, sources } from "../support/project.js";

test("Vue: scripts and templates call into TypeScript, and components use one another", async () => {
  const memory = await expectCalls({
    "money.ts": `
      export function format(cents: number) { return cents; }
      export class Store { save() {} }
    `,
    "price-tag.vue": `
      <template><b>{{ shown() }}</b></template>
      <script>
      import { format } from "./money";
      export default {
        methods: { shown() { return format(1); } }, // → money.ts#format
      };
      </script>
    `,
    "Cart.vue": `
      <template>
        <!-- <PriceTag /> <script>broken(</script> -->
        <price-tag v-for="item in items" :key="format(item)" /> → price-tag.vue#PriceTag, money.ts#format
        <template v-if="items"><PriceTag @click="clear" /></template> → price-tag.vue#PriceTag, clear
        <button @click="store.save()" title="format(1)">format(2) é😀</button> → money.ts#Store.save
      </template>
      <script setup lang="ts" generic="T extends Array<string>">
      import PriceTag from "./price-tag.vue";
      import { Store, format } from "./money";
      const store = new Store(); // → money.ts#Store
      const items = <number[]>[];
      function clear() { store.save(); } // → money.ts#Store.save
      </script>
      <style>.a { color: format(1) }</style>
    `,
    "main.tsx": `
      import Cart from "./Cart";
      export const page = <Cart />; // → Cart.vue#Cart
    `,
  });

  expect((await memory.importers("price-tag.vue")).items).toMatchObject([{ path: "Cart.vue", line: 8 }]);
  expect((await memory.callers("PriceTag")).items).toMatchObject([{ from: "Cart" }, { from: "Cart" }]);
  expect((await memory.callers("shown")).possible.items).toMatchObject([{ path: "price-tag.vue", line: 1 }]);
  expect((await memory.callers("items")).references.total).toBeGreaterThan(0);
  expect((await memory.callers("Cart")).definitions.items).toMatchObject([
    { line: 1, endLine: 14, signature: "component Cart" },
  ]);
});

test("Svelte: both scripts are read, with $lib, blocks, handlers and actions", async () => {
  await expectCalls({
    "app/src/lib/index.ts": `
      export function format(cents) { return cents; }
      export function tooltip(node) {}
    `,
    "app/src/lib/Price.svelte": `
      <script context="module">export function preload() {}</script>
      <b>it's free</b>
    `,
    "app/src/routes/+page.svelte": `
      <script lang="ts">
        import Price, { preload } from "$lib/Price.svelte";
        import { format, tooltip } from "$lib";
        const buy = () => preload(); // → app/src/lib/Price.svelte#preload
      </script>
      <svelte:head><script type="application/ld+json">{ "a": 1 }</script></svelte:head>
      {#if format({ a: { b: 1 } })} → app/src/lib/index.ts#format
        <Price onclick={buy} /> → app/src/lib/Price.svelte#Price, buy
      {/if}
      <p use:tooltip>format(1)</p> → app/src/lib/index.ts#tooltip
    `,
  });
});

test("a component's fingerprint follows its template, and a function's does not", async () => {
  const text = source(`
    <script setup>function f() { return 1 }</script>
    <template><b>one</b></template>
  `);
  const { memory } = await project({ "a/C.vue": text, "b/C.vue": text.replace("one", "two") });
  const [component, f, edited, sameF] = (await memory.graph()).symbols.map(({ fingerprint }) => fingerprint);
  expect(edited).not.toBe(component);
  expect(sameF).toBe(f);
});

test("a file that is empty, unfinished or in another script language is still a component", async () => {
  const { memory } = await project(
    sources({
      "Empty.vue": "",
      "Open.svelte": "<script>function open() {}",
      "Coffee.vue": `<script lang="coffee">f = -> 1</script>`,
      "Jsx.vue": `<script lang="tsx">const row = () => <b /></script>`,
    }),
  );
  const { symbols } = await memory.graph();
  expect(symbols.map(({ name }) => name).toSorted()).toEqual([
    "Coffee",
    "Empty",
    "Jsx",
    "Open",
    "open",
    "row",
  ]);
  expect((await memory.stats()).problems).toBe(0);
});
