import { expect, test } from "vitest";
import { expectMarkedUses, mentionsOf } from "../support/marked-uses.js";
import { expectCalls, project, source, symbolsOf } from "../support/project.js";

test("fields, enum members, members of constants and wrapped functions are symbols, and data is not", async () => {
  const table = Array.from({ length: 1_001 }, (_, at) => `key${at}: ${at}`).join();
  const text = `
    export interface Order { id: string; buyer: { name: string } }
    type Shape = { radius: number } | Readonly<{ side: number }>;
    enum Level { Low, "High" = 2 }
    export const LIMITS = Object.freeze({ pages: 3, upload: { bytes: 9, check() {} }, "not-a-name": 1 } as const);
    const LABELS: Record<string, Order> = { first: { id: "1" } };
    const typed: Order = { id: "2" };
    const TABLE = { ${table} };
    const rows = [{ cell: 1 }];
    class Shop { constructor(private readonly stock: number, plain: number) {} }
    export function Row({ title }: { title: string }) {
      const link = useCallback(() => { function inner() {} }, []);
      const total = useMemo(() => 1, []);
      const cast = title as { hidden: string };
      send({ onDone: () => {} });
      return { reset: () => {} };
    }
    const Badge = memo(({ tone }: { tone: string }) => null);
    const useBag = create((set) => ({ count: 0, addOne: () => set({}) }));`;
  expect((await symbolsOf("all.tsx", text)).toSorted()).toEqual(
    [
      "interface Order, property Order.id, property Order.buyer, property Order.buyer.name",
      "type Shape, property Shape.radius, property Shape.side",
      "enum Level, constant Level.Low, constant Level.High",
      "constant LIMITS, property LIMITS.pages, property LIMITS.upload, property LIMITS.upload.bytes, method LIMITS.check",
      "constant LABELS, property LABELS.first, constant typed, constant TABLE, constant rows",
      "class Shop, method Shop.constructor, property Shop.stock",
      "function Row, property Row.title, function Row.link, function Row.inner, method Row.reset",
      "constant Badge, property Badge.tone, constant useBag, method useBag.addOne",
    ]
      .flatMap((line) => line.split(", "))
      .toSorted(),
  );
});

test("a field with the qualified name of a function is merged into it, and no signature holds a value", async () => {
  const { memory } = await project({
    "form.ts": source(`
      export function useForm(): { save: () => void } {
        function save() {}
        return { save };
      }
      export const KEYS = { stripe: "plain words" };`),
    "page.ts": `import { useForm } from "./form";\nuseForm().save();`,
  });
  expect(await memory.callers("useForm.save")).toMatchObject({
    definitions: { items: [{ kind: "function", line: 2 }] },
    items: [{ path: "page.ts", line: 2 }],
  });
  expect((await memory.def("KEYS.stripe")).items).toMatchObject([{ signature: "stripe" }]);
});

test("a field is used through literals, patterns, attributes, strings and types", () =>
  expectMarkedUses("Opt.size", {
    "package.json": JSON.stringify({ dependencies: { react: "19", library: "1" } }),
    "opt.ts": `
      export interface Opt { size: number; name: string }
      export interface Other { size: string }
      export function take(opt: Partial<Opt>, all?: Opt[]) {}`,
    "literals.ts": `
      import { send } from "library";
      import { take, type Opt, type Other } from "./opt";
      const one: Opt = { ‹write›size: 1, name: "" };
      const other: Other = { size: "" };
      take({ "‹write›size": 2 }, [{ ‹write›size: 3 }]);
      const cast = { ‹write›size: 4 } as Opt;
      const nested: { inner: Opt } = { inner: { ...one, ‹write›size: 5 } };
      const make = async (size: number): Promise<Opt> => ({ ‹write›size });
      function* many(): Generator<Opt> { yield { ‹write›size: 6 } }
      new Map<string, Opt>().set("a", { ‹write›size: 7 });
      send({ ‹write?›size: 8 });`,
    "reads.ts": `
      import type { Opt, Other } from "./opt";
      export async function read(opt: Opt, other: Other, loose: any, record: Record<string, any>, byId: Map<string, Opt>) {
        const { ‹read›size, ‹read›size: renamed } = opt;
        opt["‹write›size"] = opt?.‹read›size + size + other.size + loose.‹read?›size + record.‹read?›size;
        const [first, second] = await Promise.all([opt, other]);
        first.‹read›size, second.size;
        for (const [, each] of byId) each.‹read›size;
        [opt].map((each) => each.‹read›size);
        Promise.resolve(opt).then(({ ‹read›size }) => size);
        size: for (;;) break size;
        const load = async () => opt;
        const relay = async () => load();
        (await relay()).‹read›size;
        for (const [, each] of [...byId]) each.‹read›size;
      }`,
    "types.ts": `
      import type { Opt } from "./opt";
      type Size = Opt["‹type›size"];
      type Small = Pick<Opt, "name" | "‹type›size">;
      type Replaced = Omit<Opt, "‹type›size"> & { size: boolean };
      type Deep<T> = { [K in keyof T]?: T[K] };
      interface Reply<T extends object = Opt> { body: T }
      declare const sample: Opt, reply: Reply;
      reply.body.‹read›size;
      declare function define<T extends { ‹read?›size: unknown }>(start: (made: T) => void): T;
      const defined: Opt = define((made) => made.‹read?›size);
      export const all = (a: Small, b: Replaced, c: Deep<Opt>, d: typeof sample, e: Record<string, Opt>) =>
        [a.‹read›size, b.size, c.‹read›size, d.‹read›size, e.any.‹read›size];`,
    "view.tsx": `
      import React, { createContext, forwardRef, memo, useContext, useState, type FC } from "react";
      import type { Opt } from "./opt";
      const Plain = ({ ‹read›size }: Opt) => <input size={size} />;
      const Typed: FC<Opt> = (props) => props.‹read›size;
      const Fast = memo(Plain);
      const Linked = forwardRef<HTMLElement, Opt>((props) => props.‹read›size);
      const Shared = createContext<Opt | null>(null);
      export function Page() {
        const [opt, setOpt] = useState<Opt>();
        setOpt((before) => ({ ‹write›size: before.‹read›size + React.useRef(opt).current.‹read›size }));
        return <Plain ‹write›size={useContext(Shared).‹read›size}><Fast ‹write›size={1} /><Linked ‹write›size={2} /></Plain>;
      }`,
  }));

test("a test of a tag chooses among a union's variants, and a huge union hides no use", () => {
  const names = Array.from({ length: 30 }, (_, at) => `V${at}`);
  return expectMarkedUses("Circle.width V29.weight", {
    "shapes.ts": `
      enum Kind { Round, Flat }
      interface Circle { type: "circle"; kind: Kind.Round; width: number }
      interface Box { type: "box"; kind: Kind.Flat; width: number }
      export function measure(shape: Circle | Box, next: Circle) {
        shape.‹read›width + { ...(next as Box | Circle) }.‹read›width;
        if (shape.type === "box") shape.width;
        else shape.‹read›width;
        if (shape.kind !== Kind.Round) { shape.width; shape = next; shape.‹read›width }
        switch (shape.type) {
          case "box": return shape.width;
        }
        switch (shape.type) {
          case "circle":
          case "box": return shape.‹read›width;
        }
      }`,
    "many.ts": `
      ${names.map((name) => `interface ${name} { weight: number }`).join(";")}
      export const weigh = (value: ${names.join(" | ")}) => value.‹read?›weight;`,
  });
});

test("constants, enum members, types and parameter properties are used in every form", async () => {
  const memory = await expectMarkedUses(
    "LIMIT ROLES.admin Level.Low Level Card Shop.stock Settings Account.total",
    {
      "all.tsx": `
      export const LIMIT = 3;
      export const ROLES = { admin: "a", guest: "g" } as const;
      export enum Level { Low, Same = ‹read›Low }
      export const Card = () => null;
      export class Shop {
        constructor(@Column({ name: "units_left" }) private stock: number) { ‹read›stock }
        sell() { this.‹write›stock-- }
      }
      if (isSet(‹read›LIMIT)) use(‹read›LIMIT, { ‹read›LIMIT });
      const { ‹read›admin } = ROLES;
      type Table<T extends object = ‹type›Level> = { [K in ‹type›Level]: T[‹type›Level.‹type›Low] };
      function check(value: unknown, LIMIT: number): asserts value is ‹type›Level { LIMIT }
      const page = <‹render›Card>
        {ROLES.‹read›admin + ‹read›Level.‹read›Low}
      </‹render›Card>;`,
      "globals.d.ts": `interface Settings { theme: string }`,
      "window.ts": `
      import type { Shop } from "./all";
      declare global { interface Window { shop: Shop; settings: ‹type›Settings } }
      window.shop.‹read›stock;`,
      "account.js": `
      class Account { constructor() { this.‹write›total = 0 } }
      class Savings extends Account { reset() { this.‹write›total = 0 } }
      new Account().‹read›total;`,
      "report.sql": "select units_left from shop;",
    },
  );
  expect(await memory.callers("Card")).toMatchObject({
    total: 1,
    references: { total: 0 },
    lowerBound: false,
  });
  expect(await mentionsOf(memory, "Shop.stock")).toEqual(["report.sql:1"]);
});

test("calls reach wrapped functions, the actions of stores, and what a field or a key was given", async () => {
  const memory = await expectCalls({
    "all.ts": `
      import { useCallback } from "react";
      import { create } from "zustand";
      import { defineStore } from "pinia";
      function list() {}
      class Store { save() {} }
      const api = { all: list };
      function useNav() {
        const goBack = useCallback(() => list(), []); // → list
        return { goBack };
      }
      const useBag = create((set) => ({ addOne: () => set({}) }));
      const useUser = defineStore("user", { actions: { signOut() {} } });
      type Handlers = { onPick: () => void };
      const handlers: Handlers = { onPick() {} };
      export function page(parts: { keep: Store["save"] }) {
        const { goBack } = useNav(); // → useNav
        goBack(); // → useNav.goBack
        api.all(); // → api.all, list
        parts.keep(); // → page.keep, Store.save
        useBag.getState().addOne(); // → useBag.addOne
        useUser().signOut(); // → useUser, useUser.signOut
        handlers.onPick(); // → Handlers.onPick
      }`,
  });
  expect((await memory.callers("handlers.onPick")).possible.items).toMatchObject([
    { through: "Handlers.onPick" },
  ]);
});

test("a Vue template has its own variables, and sets and reads props", () =>
  expectMarkedUses("row Item.price Tag.itemCount", {
    "item.ts": `export interface Item { price: number; parts: Item[] }`,
    "Tag.vue": `
      <script setup lang="ts">const props = defineProps<{ itemCount: number }>(); props.‹read›itemCount</script>
      <template>{{ ‹read›itemCount }}</template>`,
    "List.vue": `
      <script setup lang="ts">
      import { ref } from "vue";
      import Tag from "./Tag.vue";
      import type { Item } from "./item";
      const items = ref<Item[]>([]);
      const row = items.value[0];
      </script>
      <template>
        <li v-for="(row, at) in items" :key="row.‹read›price">
          <li v-for="{ ‹read›price } in row.parts">{{ price }}</li>
          <input v-model="row.‹write›price" @click="row.‹write›price++">
        </li>
        <Tag :‹write Tag.itemCount›item-count="‹read›row.‹read›price" #default="{ at: row }">{{ row }}</Tag>
        <p :title="\`row \${‹read›row}\`" @click="(row) => find(row).‹read?›price" />
      </template>`,
  }));

test("a Svelte template has its own variables, and sets props", () =>
  expectMarkedUses("row Props.price", {
    "Tag.svelte": `
      <script lang="ts">
        export interface Props { price: number }
        let { ‹read›price }: Props = $props();
      </script>
      {price}`,
    "List.svelte": `
      <script lang="ts">
        import Tag, { type Props } from "./Tag.svelte";
        export let rows: Props[];
        const row = rows[0];
      </script>
      {#each rows as row, at (row.‹read›price)}
        {@const price = row.‹read›price}
        <Tag onpick={() => at > 1} {‹write›price} />
      {:else}
        <Tag ‹write›price={‹read›row.‹read›price} />
      {/each}
      {#await load() then row}{row}{/await}
      {#snippet cell(row)}{row}{/snippet}
      <Tag let:row>{row}</Tag>
      {‹read›row}`,
  }));

test("an edit of a global declaration or of a type's default reaches the files that use it", async () => {
  const { memory, write } = await project({
    "types.ts":
      "export interface A { id: 1 }\nexport interface B { id: 2 }\nexport interface Box<T extends object = A> { held: T }",
    "page.ts": `import type { Box } from "./types";\nexport const read = (box: Box, user: Member) => box.held.id + user.age;`,
  });
  const totals = (...targets: string[]) =>
    Promise.all(targets.map(async (each) => (await memory.uses(each)).total));
  expect(await totals("A.id", "B.id")).toEqual([1, 0]);
  write({
    "types.ts":
      "export interface A { id: 1 }\nexport interface B { id: 2 }\nexport interface Box<T extends object = B> { held: T }",
    "globals.d.ts": "interface Member { age: number }",
  });
  expect(await totals("A.id", "B.id", "Member.age")).toEqual([0, 1, 1]);
});

test("a type can import a name inline, and a call of a destructured prop is no certain use of it", async () => {
  const memory = await expectMarkedUses("open Props.onClose", {
    "dialog.ts": `
      export interface Props { onClose: () => void }
      export function open(props: Props) {
        const { ‹read›onClose } = props;
        ‹call?›onClose();
        props.‹call›onClose();
      }`,
    "lazy.ts": `let later: typeof import("./dialog").‹read›open;`,
  });
  expect((await memory.callers("Props.onClose")).total).toBe(2);
});
